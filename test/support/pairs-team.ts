import { assignmentProgress } from '../../main/features/team/assign/assignments'
import assigning from '../../main/features/team/assign/operations'
import pairs from '../../main/features/pairs/operations'
import { checkedDeclarations } from '../../main/core/questions/declaration'
import { declareQuestions } from '../../main/core/questions/history'
import { Review } from '../../main/core/review/review'
import { range } from '../../main/engine/collections'
import { run } from './project'
import { toJsonLines } from './scratch'
import { workspace } from './team'

export const SYSTEMS = ['SecretGPT', 'HiddenRules']
export const MEANING = { name: 'meaning', prompt: 'Is the meaning kept?', type: 'scale', min: 1, max: 4 }
export const ERRORS = {
  name: 'errors',
  prompt: 'What is wrong?',
  type: 'choices',
  choices: ['added', 'lost'],
}
export const FIX = { name: 'fix', prompt: 'Correct it.', type: 'text' }
export const BETTER = { name: 'better', prompt: 'Which is better?', type: 'preference' }

/** A project with two systems' candidates for each source. Pair `own-3-1` is "candidate 3.1", of the second system. */
export async function pairsWorkspace(questions: object[] = [MEANING], sources = 6) {
  const space = workspace()
  const { project, folder, open } = space
  const declare = (declared: object[], into = project) =>
    declareQuestions(into, checkedDeclarations(declared))
  declare(questions)
  const rows = range(sources).flatMap((at) =>
    SYSTEMS.map((system, which) => ({
      id: `own-${at}-${which}`,
      system,
      source: `either/or ${at}`,
      candidate: `candidate ${at}.${which}`,
      reference: `PrivateReference ${at}`,
      note: 'PrivateColumn',
    })),
  )
  await run(pairs.add, project, { files: [folder.write('PrivateFile.jsonl', toJsonLines(rows))] })
  let files = 0
  const table = (records: object[]) => folder.write(`table-${files++}.jsonl`, toJsonLines(records))
  return {
    ...space,
    declare,
    table,
    /** For each pair's id, the answers of A, B, C… */
    rate: (question: string, answers: Record<string, unknown[]>) =>
      run(pairs.answer, project, {
        file: table(
          Object.entries(answers).flatMap(([id, own]) =>
            own.map((answer, at) => ({ id, question, answer, annotator: 'ABCD'[at] })),
          ),
        ),
      }),
    assign: async (annotators: string[], plan: object = {}) => {
      const hands = await run(assigning.assignments.write, project, {
        annotators,
        queue: 'pairs',
        folder: folder.path('out'),
        ...plan,
      })
      return hands.map(({ file }) => open(file))
    },
  }
}

/** Answers all of an annotator's file, and gives the items as they were shown. */
export function judgeAll(file, answerTo: (item) => { verdict: string; value?: string }) {
  const review = new Review(file, file.setting('assignee'), `list:${assignmentProgress(file)[0].id}`)
  const shown = []
  for (let item; (item = review.view().item);) {
    shown.push(item)
    review.answer([{ kind: item.kind, key: item.key, ...answerTo(item) }])
  }
  return shown
}
