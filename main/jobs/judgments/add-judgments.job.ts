import { groupBy } from '../../engine/collections'
import { normalizeForm } from '../../engine/paraphrase/forms'
import {
  candidateKey,
  itemKey,
  normalizeCandidate,
  type ParaphraseItem,
  patternKey,
} from '../../engine/paraphrase/items'
import { UserError } from '../../engine/user-error'
import { describeError } from '../../formats/describe-error'
import { type JudgmentLine, readJudgmentFile } from '../../formats/judgment-file'
import type { TableOptions } from '../../formats/table/table'
import { answersOn } from '../../project/log/answers'
import { annotatorName, type Judgment, recordJudgments } from '../../project/log/record'
import { withProject } from '../../project/open'
import { CANDIDATE, PARAPHRASE } from '../../project/paraphrase/labels'
import { projectJudge } from '../../project/paraphrase/model'
import { predictionOf } from '../../project/paraphrase/paraphrase.kind'
import type { Project } from '../../project/project'
import { isBlindFile, kindNamed } from '../../project/review/kinds'
import { defineJob, type ReportProgress } from '../job'

interface Input {
  project: string
  path: string
  /** Whose answers they all are. Without it each row names its annotator. */
  annotator?: string
  /** For rows that name no one. */
  defaultAnnotator?: string
  table?: TableOptions
}

type Entry = Judgment & { annotator: string; adjudicates: boolean; paraphrase: ParaphraseItem }

const saving = { en: 'Saving answers', ja: '回答を保存しています' }
const missing = (column: string) => new UserError(`it has no ${column}`, `${column} がありません`)

function keyOf(kind: string, line: JudgmentLine): string {
  if (kind === CANDIDATE) return candidateKey(line)
  const { form, sentence, rewritten } = line
  if (form === undefined) throw missing('form')
  if (kind === PARAPHRASE) return itemKey({ ...line, form })
  if (sentence === undefined || rewritten === undefined) throw missing('sentence, rewritten')
  return `${itemKey({ ...line, form })}\t${JSON.stringify([sentence, rewritten])}`
}

function entryOf(written: JudgmentLine, input: Input): Entry {
  const line = {
    ...written,
    ...normalizeCandidate(written),
    form: written.form && normalizeForm(written.form),
  }
  const { n, c, v, form = '', verdict, comment } = line
  const kind = line.kind ?? (kindNamed(PARAPHRASE).verdicts.includes(verdict) ? PARAPHRASE : CANDIDATE)
  if (!kindNamed(kind).verdicts.includes(verdict)) {
    throw new UserError(
      `verdict cannot be ${verdict} (use yes, no or unsure)`,
      `verdict に ${verdict} は使えません`,
    )
  }
  const annotator = input.annotator ?? line.annotator ?? input.defaultAnnotator
  if (annotator === undefined) throw missing('annotator (give --annotator NAME)')
  const item = { kind, key: keyOf(kind, line), group: patternKey(line) }
  return {
    item,
    verdict,
    comment,
    annotator: annotatorName(annotator),
    adjudicates: line.ruling,
    paraphrase: { n, c, v, form },
  }
}

/** Where a file changes its mind about an item, adding it again must not replay the change. */
function withoutReplays(project: Project, entries: Entry[]): Entry[] {
  return [...groupBy(entries, ({ item }) => `${item.kind} ${item.key}`).values()].flatMap((own) => {
    const last = own.at(-1)!
    const isCurrent = () =>
      answersOn(project, last.item).some((a) => a.annotator === last.annotator && a.verdict === last.verdict)
    return own.length > 1 && isCurrent() ? [last] : own
  })
}

function save(project: Project, entries: Entry[], report: ReportProgress): number {
  // Every prediction is made before any of these answers can be learned.
  const judge = isBlindFile(project) ? undefined : projectJudge(project)
  for (const entry of entries) {
    if (entry.item.kind === PARAPHRASE)
      entry.prediction = judge && predictionOf(judge.verdict(entry.paraphrase))
  }
  let done = 0
  function* reporting(own: Entry[]) {
    for (const entry of own) {
      if (++done % 1000 === 0) report({ stage: saving, fraction: done / entries.length })
      yield entry
    }
  }
  return project.transaction(() => {
    let added = 0
    for (const own of groupBy(entries, (entry) => `${entry.adjudicates} ${entry.annotator}`).values()) {
      const { annotator, adjudicates } = own[0]!
      added += recordJudgments(project, { annotator, adjudicates }, reporting(withoutReplays(project, own)))
    }
    return added
  })
}

/** Adds a file of judgments: all of it or, if any row is rejected, none. */
export default defineJob({
  name: 'add-judgments',
  title: { en: 'Importing judgments', ja: '判定のインポート' },
  async run(input: Input, report) {
    const { file, records, rejected } = await readJudgmentFile(input.path, input.table)
    const entries = records.flatMap(({ line, value }) => {
      try {
        return entryOf(value, input)
      } catch (error) {
        if (!(error instanceof UserError)) throw error
        rejected.push({ line, cause: describeError(error) })
        return []
      }
    })
    if (rejected.length > 0) return { added: 0, file, rejected: rejected.sort((a, b) => a.line - b.line) }
    const added = await withProject(input.project, (project) => save(project, entries, report), {
      create: true,
    })
    return { added, file, rejected }
  },
})
