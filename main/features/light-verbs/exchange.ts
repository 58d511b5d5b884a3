// Paraphrases as the tasks of other annotation tools.

import { findLabel } from '../../core/log/items'
import { kindNamed, type TaskExchange } from '../../core/review/kinds'
import { type Cells, verdictsOf } from '../../core/review/question'
import { parseItemKey } from '../../engine/paraphrase/items'
import { UserError } from '../../engine/user-error'
import { orRejected } from '../../formats/describe-error'
import { isParaphraseTask } from '../../formats/interchange/task'
import { illustrate } from './illustration'
import { PARAPHRASE } from './labels'

const JUDGED = 'SELECT key FROM items WHERE kind = ? AND votes NOTNULL ORDER BY key'

export default {
  subject: 'paraphrases',
  isInUse: (project) => project.get(JUDGED, PARAPHRASE) !== undefined,
  offer(
    project,
    { keys = project.all<{ key: string }>(JUDGED, PARAPHRASE).map(({ key }) => key) },
    onProgress,
  ) {
    const tasks = keys.map((key, index) => {
      onProgress(index / keys.length)
      const { n, c, v, form, phrase, examples } = illustrate(project, parseItemKey(key))
      return {
        key,
        text: [`${n}${c}${v} → ${phrase}`, examples[0]?.text, examples[0]?.rewritten?.text]
          .filter(Boolean)
          .join('\n'),
        meta: { n, c, v, form },
        choices: verdictsOf(kindNamed(project, PARAPHRASE).question),
        label: findLabel(project, { kind: PARAPHRASE, key })?.verdict ?? null,
      }
    })
    return { tasks, leftOut: 0 }
  },
  takes: isParaphraseTask,
  async receive(project, { tasks, rejected }) {
    const keyOf = kindNamed(project, PARAPHRASE).finder(project)
    const found = tasks.flatMap((task) =>
      orRejected(rejected, task.line, () => {
        if (task.answers.some(({ annotator }) => annotator === undefined))
          throw new UserError(
            'it names no annotator; say whose answers these are',
            '判定者がありません。誰の回答かを指定してください',
          )
        return [{ task, key: keyOf(task.meta as Cells)! }]
      }),
    )
    return { added: 0, differing: 0, found }
  },
} satisfies TaskExchange
