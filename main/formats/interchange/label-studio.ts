import { z } from 'zod'
import { UserError } from '../../engine/user-error'
import type { Json, JsonRecord } from '../table/table'
import { inputName } from '../text/bytes'
import { type AnnotatedRecord, isoTime, type Mark, tasksOf, textFields } from './annotations'
import { isRecord, parseRows, readRows, type Rows } from './records'
import {
  arePairs,
  metaWithSpan,
  type OfferedTask,
  OWN_TASK,
  type ReadOptions,
  type Task,
  type TaskFormat,
} from './task'

/** Each task brings its own choices, since each word has its own senses. */
const CONFIG = `<View>
  <Text name="text" value="$shown"/>
  <Choices name="answer" toName="text" choice="single" value="$options"/>
</View>
`

/** JSON-MIN and CSV write the task's number over the `id` in its data. */
const OWN_ID = 'mekiki_id'

const name = z.union([z.string(), z.number()])
const value = z
  .object({
    choices: z.array(name),
    labels: z.array(name),
    taxonomy: z.array(z.array(name)),
    rating: z.number(),
    number: z.number(),
    text: z.union([z.string(), z.array(z.string())]).nullable(),
    start: z.unknown(),
    end: z.unknown(),
  })
  .partial()
const result = z.object({
  from_name: z.string().optional(),
  type: z.string().optional(),
  value: value.default({}),
})
const annotation = z.object({
  completed_by: z.union([name, z.object({ id: name.optional(), email: z.string().nullish() })]).nullish(),
  was_cancelled: z.boolean().nullish(),
  skipped: z.boolean().nullish(),
  created_at: name.nullish(),
  updated_at: name.nullish(),
  result: z.array(result).nullish(),
})
const schema = z.object({
  id: name.nullish(),
  data: z.record(z.string(), z.json()),
  annotations: z.array(annotation).nullish(),
  /** What annotations were called before version 1. */
  completions: z.array(annotation).nullish(),
})

function annotatorOf({ completed_by: user }: z.output<typeof annotation>): string | undefined {
  const known = typeof user === 'object' ? user?.email || user?.id : user
  return known === undefined ? undefined : String(known).replace(/^\d+$/, 'user-$&')
}

function markOf({ from_name, type, value: given }: z.output<typeof result>): Mark {
  const { choices, labels, taxonomy, rating, number, text, start, end } = given
  const field = from_name ?? type ?? 'result'
  const quoted = typeof text === 'string' && text !== '' ? text : undefined
  const span =
    Number.isInteger(start) && Number.isInteger(end)
      ? { start: Number(start), end: Number(end), quoted }
      : undefined
  // A path in a taxonomy makes those above it needless.
  const paths = taxonomy?.map((path) => path.join(' > '))
  const leaves = paths?.filter((path) => !paths.some((other) => other.startsWith(`${path} > `)))
  const [chosen, level] = [choices ?? labels ?? leaves, rating ?? number]
  // A place in HTML, in a dialogue or in a sound is no offset.
  if (span || start === undefined) {
    if (chosen) return { field, kind: 'choice', values: chosen, span }
    if (level !== undefined) return { field, kind: 'scale', values: [level], span }
    if (text && !span) return { field, kind: 'on request', values: [text].flat() }
  }
  return { field, kind: 'unreadable', values: [''] }
}

function annotated({
  id,
  data,
  annotations,
  completions,
}: z.output<typeof schema>): Omit<AnnotatedRecord, 'line'> {
  const { shown: _shown, options: _options, [OWN_ID]: ownId, ...rest } = data
  const done = (annotations ?? completions ?? []).filter((each) => !each.was_cancelled && !each.skipped)
  return {
    data: { ...(id !== undefined && id !== null && { id }), ...rest, ...(ownId && { id: ownId }) },
    annotations: done.map((each) => ({
      annotator: annotatorOf(each),
      answeredAt: isoTime(each.updated_at ?? each.created_at),
      marks: (each.result ?? []).map(markOf),
    })),
  }
}

// JSON-MIN and CSV have a flat row for each annotation: the data, `id`, the answers, and then these.
const BOOKKEEPING = ['annotator', 'annotation_id', 'created_at', 'updated_at', 'lead_time', 'agreement']
const NO_ANSWERS = [...BOOKKEEPING, 'id', 'word', 'domain', 'start', 'end', 'shown', 'options']

const isFlat = (record: JsonRecord) => !isRecord(record.data) && !isRecord(record.task)
const isRegion = (each: Json) =>
  isRecord(each) && Object.keys(each).some((key) => /^(\w*labels|choices|taxonomy|rating|number)$/.test(key))

/** A single choice is a bare string there, like the data beside it. */
function bareAnswerField(flat: JsonRecord[], file: string, { labelField, textField }: ReadOptions) {
  if (labelField !== undefined) return labelField
  if (flat.some((record) => OWN_TASK in record)) return 'answer'
  const isAnswered = (record: JsonRecord) => Boolean(record.annotator ?? record.annotation_id)
  const unanswered = flat.filter((record) => !isAnswered(record))
  const asData = (record: JsonRecord) => Object.entries(record).filter(([key]) => !BOOKKEEPING.includes(key))
  const text =
    textField ?? textFields(flat.map((record) => ({ data: Object.fromEntries(asData(record)) })))[0]
  const bareFields = (from: (keys: string[]) => number) => {
    const fields = flat.filter(isAnswered).flatMap((record) => {
      const keys = Object.keys(record)
      return keys.slice(from(keys)).filter((key) => typeof record[key] === 'string')
    })
    return [...new Set(fields)].filter(
      (key) => key !== text && !NO_ANSWERS.includes(key) && !unanswered.some((record) => key in record),
    )
  }
  const hasRegions = flat.some((record) => Object.values(record).flat().some(isRegion))
  // Where the data has an id of its own, the order of the fields tells nothing.
  const afterId = bareFields((keys) => Math.max(0, keys.indexOf('id')))
  const found = afterId.length > 0 || hasRegions ? afterId : bareFields(() => 0)
  if (found.length <= 1) return found[0]
  throw new UserError(
    `this kind of export does not say which of ${found.join(', ')} holds the answers; name it with --label-field, or export as JSON`,
    `この形式では ${found.join(', ')} のどれが回答か分かりません。ラベルのフィールド (--label-field) を指定するか、JSON で書き出してください`,
  ).at(file)
}

/** A flat row, or one annotation as cloud storage keeps it, in the shape of the full JSON export. */
function asFullTask(record: JsonRecord, bareField?: string): JsonRecord {
  if (isRecord(record.task)) return { ...record.task, annotations: [record] }
  if (!isFlat(record)) return record
  const [data, results]: [JsonRecord, Json[]] = [{}, []]
  for (const [field, cell] of Object.entries(record)) {
    const values = field === bareField && typeof cell !== 'object' ? [{ choices: [cell] }] : [cell].flat()
    if (values.some(isRegion)) results.push(...values.map((each) => ({ from_name: field, value: each })))
    else if (!BOOKKEEPING.includes(field)) data[field] = cell
  }
  const { annotator = null, created_at = null, updated_at = null } = record
  return { data, annotations: [{ completed_by: annotator || null, created_at, updated_at, result: results }] }
}

async function read(path: string, options: ReadOptions) {
  const file = inputName(path)
  const { rows, rejected } = await readRows(path, 'label-studio', options.encoding)
  const flat = rows.map(({ record }) => record).filter(isFlat)
  // The answers on pairs are found by the names of the questions.
  const bareField = arePairs(flat, options) ? options.labelField : bareAnswerField(flat, file, options)
  const full: Rows['rows'] = rows.map(({ line, record }) => ({ line, record: asFullTask(record, bareField) }))
  const records = parseRows({ rows: full, rejected }, 'label-studio', schema).map(({ line, row }) => ({
    line,
    ...annotated(row),
  }))
  return tasksOf(records, { ...options, file, unit: 'utf-16', rejected })
}

function bracketed({ text, span }: Task): string {
  if (!span) return text
  return Array.from(text).toSpliced(span.end, 0, '】').toSpliced(span.start, 0, '【').join('')
}

const recordOf = (task: OfferedTask) => ({
  data: {
    ...metaWithSpan(task),
    [OWN_ID]: task.meta.id,
    text: task.text,
    shown: bracketed(task),
    options: task.choices.map((value) => ({ value })),
  },
  annotations: task.answers.map(({ annotator, choice }) => ({
    completed_by: annotator === undefined ? null : { email: annotator },
    was_cancelled: false,
    result: [{ from_name: 'answer', to_name: 'text', type: 'choices', value: { choices: [choice] } }],
  })),
})

export const labelStudio: TaskFormat = {
  read,
  write: (tasks) => ({
    '': `[\n${tasks.map((task) => JSON.stringify(recordOf(task))).join(',\n')}\n]\n`,
    '.config.xml': CONFIG,
  }),
}
