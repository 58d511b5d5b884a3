import { getOrCreate, groupBy } from '../../engine/collections'
import { normalizeForm } from '../../engine/paraphrase/forms'
import {
  candidateKey,
  itemKey,
  normalizeCandidate,
  type ParaphraseItem,
  patternKey,
} from '../../engine/paraphrase/items'
import { UserError } from '../../engine/user-error'
import { predictionOf } from '../../features/light-verbs/kinds'
import { CANDIDATE, PARAPHRASE } from '../../features/light-verbs/labels'
import { projectJudge } from '../../features/light-verbs/model'
import { describeError } from '../../formats/describe-error'
import { type JudgmentLine, readJudgmentFile } from '../../formats/judgment-file'
import type { TableOptions } from '../../formats/table/table'
import { defineJob, type ReportProgress, reportWritten } from '../job'
import { answersOn } from '../log/answers'
import { refKey } from '../log/items'
import { annotatorName, type Author, type ItemJudgments, type Judgment } from '../log/record'
import { recordInBulk } from '../log/staged'
import { withProject } from '../open'
import type { Project } from '../project'
import { isBlindFile, kindNamed } from '../review/kinds'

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

const checking = { en: 'Checking the answers', ja: '回答を確認しています' }
const missing = (column: string) => new UserError(`it has no ${column}`, `${column} がありません`)

function keyOf(kind: string, item: ParaphraseItem, { form, sentence, rewritten }: JudgmentLine): string {
  if (kind === CANDIDATE) return candidateKey(item)
  if (form === undefined) throw missing('form')
  if (kind === PARAPHRASE) return itemKey(item)
  if (sentence === undefined || rewritten === undefined) throw missing('sentence, rewritten')
  return `${itemKey(item)}\t${JSON.stringify([sentence, rewritten])}`
}

function entryOf(line: JudgmentLine, input: Input): Entry {
  const { n, c, v } = normalizeCandidate(line)
  const paraphrase = { n, c, v, form: line.form ? normalizeForm(line.form) : '' }
  const { verdict, comment } = line
  const kind = line.kind ?? (kindNamed(PARAPHRASE).verdicts.includes(verdict) ? PARAPHRASE : CANDIDATE)
  if (!kindNamed(kind).verdicts.includes(verdict)) {
    throw new UserError(
      `verdict cannot be ${verdict} (use yes, no or unsure)`,
      `verdict に ${verdict} は使えません`,
    )
  }
  const annotator = input.annotator ?? line.annotator ?? input.defaultAnnotator
  if (annotator === undefined) throw missing('annotator (give --annotator NAME)')
  const item = { kind, key: keyOf(kind, paraphrase, line), group: patternKey(paraphrase) }
  return {
    item,
    verdict,
    comment,
    annotator: annotatorName(annotator),
    adjudicates: line.ruling,
    paraphrase,
  }
}

const authorKey = ({ annotator, adjudicates }: Entry) => `${adjudicates} ${annotator}`

/** Where a file changes its mind about an item, adding it again must not replay the change. */
function withoutReplays(project: Project, onItem: Entry[]): Entry[] {
  return [...groupBy(onItem, authorKey).values()].flatMap((own) => {
    const last = own.at(-1)!
    const isCurrent = () =>
      answersOn(project, last.item).some((a) => a.annotator === last.annotator && a.verdict === last.verdict)
    return own.length > 1 && isCurrent() ? [last] : own
  })
}

function* judgmentsOf(project: Project, entries: Entry[], report: ReportProgress): Generator<ItemJudgments> {
  // Taken before anything is written, so no prediction has learned from these answers.
  const judge = isBlindFile(project) ? undefined : projectJudge(project)
  const authors = new Map<string, Author>()
  let done = 0
  for (const onItem of groupBy(entries, ({ item }) => refKey(item)).values()) {
    report({ stage: checking, fraction: (done += onItem.length) / entries.length })
    const { item, paraphrase } = onItem[0]!
    const prediction = judge && item.kind === PARAPHRASE ? predictionOf(judge.verdict(paraphrase)) : null
    yield withoutReplays(project, onItem).map((entry) => [
      getOrCreate(authors, authorKey(entry), () => entry),
      { item, verdict: entry.verdict, comment: entry.comment, prediction },
    ])
  }
}

/** Adds a file of judgments: all of it or, if any row is rejected, none. */
export default defineJob({
  name: 'add-judgments',
  title: { en: 'Importing judgments', ja: '判定の読み込み' },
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
    const save = (project: Project) =>
      recordInBulk(project, judgmentsOf(project, entries, report), reportWritten(report))
    const added = await withProject(input.project, save, { create: true })
    return { added, file, rejected }
  },
})
