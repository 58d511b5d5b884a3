import { z } from 'zod'
import type { JsonRecord } from '../table/table'
import { inputName } from '../text/bytes'
import { isoTime, type Mark, tasksOf } from './annotations'
import { isRecord, parseRows, readRows } from './records'
import {
  arePairs,
  isParaphraseTask,
  jsonLines,
  metaWithSpan,
  type OfferedTask,
  PAIR_KEY,
  type ReadOptions,
  type ReadTasks,
  type TaskAnswer,
  type TaskFormat,
} from './task'

/** A paraphrase is Prodigy's own kind of question: accept, reject or ignore. */
const VERDICTS = { accept: 'yes', reject: 'no', ignore: 'unsure' }

const name = z.union([z.string(), z.number()])
const verdict = z.enum(['accept', 'reject', 'ignore']).nullish()
const markedSpan = z.object({
  start: z.int(),
  end: z.int(),
  text: z.string().nullish(),
  label: name.nullish(),
  answer: verdict,
})
const schema = z.object({
  text: z.string(),
  label: name.nullish(),
  options: z.array(z.unknown()).nullish(),
  accept: z.array(name).nullish(),
  answer: verdict,
  meta: z.record(z.string(), z.json()).default({}),
  spans: z.array(markedSpan).nullish(),
  relations: z.array(z.unknown()).nullish(),
  user_input: z.string().nullish(),
  _annotator_id: z.string().nullish(),
  _session_id: z.string().nullish(),
  _timestamp: z.number().nullish(),
})
type Row = z.output<typeof schema>

/** A rejected label is not an example of it, and tells nothing of the right one. */
const isAccepted = ({ answer }: Pick<Row, 'answer'>) => (answer ?? 'accept') === 'accept'

function marksOf(row: Row): Mark[] {
  const { answer, label, accept, options } = row
  if (isParaphraseTask(row))
    return [{ field: 'label', kind: 'choice', values: answer ? [VERDICTS[answer]] : [] }]
  const markOf = (field: string, values: Mark['values'], at?: z.output<typeof markedSpan>): Mark => ({
    field,
    kind: 'choice',
    values: isAccepted(row) && isAccepted(at ?? {}) ? values : [],
    span: at && { start: at.start, end: at.end, quoted: at.text ?? undefined },
  })
  const given = (one?: string | number | null) => (one === undefined || one === null ? [] : [one])
  const spans = row.spans ?? []
  const isChoice = Boolean(accept?.length || options?.length)
  // Beside an answer on the whole task, a single span is what it is about, and several are only highlights.
  const marks =
    isChoice || given(label).length > 0
      ? [markOf('label', isChoice ? (accept ?? []) : given(label), spans.length === 1 ? spans[0] : undefined)]
      : spans.map((span) => markOf('spans', given(span.label), span))
  if (marks[0]?.field === 'label' && spans.length > 1 && isAccepted(row))
    marks.push(
      ...spans
        .filter((span) => span.label)
        .map((span) => ({ ...markOf('spans', given(span.label), span), kind: 'on request' as const })),
    )
  if (row.user_input) marks.push({ field: 'user_input', kind: 'on request', values: [row.user_input] })
  if (row.relations?.length) marks.push({ field: 'relations', kind: 'remark', values: [''] })
  return marks
}

const pairSchema = schema.partial({ text: true }).catchall(z.json())

/** A choice, a typed text, or else accept and reject as yes and no. Ignore is unsure. */
function pairMarks({
  answer,
  label,
  options,
  accept,
  user_input: typed,
  meta,
  config,
}: z.output<typeof pairSchema>): Mark[] {
  const mark = (values: Mark['values']): Mark[] => [
    { field: String(label ?? 'label'), kind: 'choice', values },
  ]
  if (answer === 'ignore') return mark([VERDICTS.ignore])
  if (!options && typeof typed !== 'string' && !(PAIR_KEY in meta))
    return answer ? mark([VERDICTS[answer]]) : []
  if (answer !== 'accept') return []
  if (!options) return mark([typed?.trim() || 'none'])
  return mark(
    accept?.length || !isRecord(config) || config.choice_style !== 'multiple' ? (accept ?? []) : ['none'],
  )
}

/** A pair's texts may be in the task or in its metadata. The interface `diff` calls them removed and added. */
const pairData = (record: JsonRecord): JsonRecord => ({
  ...Object.fromEntries(
    Object.entries(record).filter(
      ([key, value]) => typeof value !== 'object' && !(key in schema.shape) && !key.startsWith('_'),
    ),
  ),
  ...(typeof record.removed === 'string' && { source: record.removed, candidate: record.added }),
  ...(isRecord(record.meta) && record.meta),
})

const authorOf = (row: Omit<Row, 'text'>) => ({
  annotator: row._annotator_id ?? row._session_id ?? undefined,
  answeredAt: isoTime(row._timestamp),
})

async function read(path: string, options: ReadOptions): Promise<ReadTasks> {
  const all = await readRows(path, 'prodigy', options.encoding)
  if (
    arePairs(
      all.rows.map(({ record }) => pairData(record)),
      options,
    )
  ) {
    const pairs = parseRows(all, 'prodigy', pairSchema).map(({ line, row }) => ({
      line,
      data: pairData(row as JsonRecord),
      annotations: [{ ...authorOf(row), marks: pairMarks(row) }],
    }))
    return { tasks: [], pairs, rejected: all.rejected, notes: [] }
  }
  const rows = parseRows(all, 'prodigy', schema)
  const records = rows.map(({ line, row }) => ({
    line,
    data: { ...row.meta, text: row.text },
    annotations: [{ ...authorOf(row), marks: marksOf(row) }],
  }))
  const refused = rows.filter(({ row }) => !isAccepted(row) && !isParaphraseTask(row)).length
  const note = {
    en: `tasks that were rejected or ignored give no label: ${refused}`,
    ja: `reject か ignore のタスク ${refused} 件にはラベルが付きません`,
  }
  const notes = refused > 0 ? [note] : []
  return tasksOf(records, {
    ...options,
    file: inputName(path),
    unit: 'code points',
    rejected: all.rejected,
    notes,
  })
}

function recordOf(task: OfferedTask, given?: TaskAnswer) {
  const { text, span, choices } = task
  const common = { text, meta: metaWithSpan(task), _annotator_id: given?.annotator }
  if (isParaphraseTask(task)) {
    const answer = Object.entries(VERDICTS).find(([, verdict]) => verdict === given?.choice)?.[0]
    return { ...common, label: 'SYNONYMOUS', answer }
  }
  const options = choices.map((choice) => ({ id: choice, text: choice }))
  return {
    ...common,
    spans: span && [span],
    options,
    accept: given && [given.choice],
    answer: given && 'accept',
  }
}

export const prodigy: TaskFormat = {
  read,
  write: (tasks) => ({
    '': jsonLines(
      tasks.flatMap((task) =>
        task.answers.length === 0 ? [recordOf(task)] : task.answers.map((given) => recordOf(task, given)),
      ),
    ),
  }),
}
