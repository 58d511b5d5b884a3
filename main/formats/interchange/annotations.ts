// Turns the annotated records of any tool into tasks: it chooses the text and the answers, and places each span.
import { compareText, getOrCreate, groupBy } from '../../engine/collections'
import { type Localized, UserError } from '../../engine/user-error'
import type { JsonRecord, RejectedRow } from '../table/table'
import {
  arePairs,
  isParaphraseTask,
  OWN_TASK,
  type ReadOptions,
  type ReadTask,
  type ReadTasks,
  type Span,
  type TaskAnswer,
} from './task'

/** In the order in which fields are preferred. The last two are never read, and a remark is no answer. */
const FIELD_KINDS = ['choice', 'scale', 'on request', 'unreadable', 'remark'] as const

/** A span in a tool's own units. */
export interface GivenSpan extends Span {
  /** The text that the tool says is there. */
  quoted?: string
}

/** One answer in one field. With no values, it only points at its span. */
export interface Mark {
  field: string
  kind: (typeof FIELD_KINDS)[number]
  values: readonly (string | number)[]
  span?: GivenSpan
}

export interface Annotation extends Omit<TaskAnswer, 'choice'> {
  marks: Mark[]
}

export interface AnnotatedRecord {
  line: number
  /** Its file in a zip. */
  entry?: string
  /** The text and the metadata. */
  data: JsonRecord
  annotations: Annotation[]
}

type Unit = 'utf-16' | 'code points'

interface Reading extends ReadOptions {
  file: string
  /** What the tool counts offsets in, where the quoted text does not show otherwise. */
  unit: Unit
  rejected: RejectedRow[]
  notes?: Localized[]
}

const HAS_ZONE = /(?:Z|[+-]\d\d:\d\d)$/

export function isoTime(time: string | number | null | undefined): string | undefined {
  // A time with no zone is the server's, which both Django tools keep in UTC.
  const date = new Date(
    typeof time === 'number' ? time * 1000 : HAS_ZONE.test(time ?? '') ? time! : `${time}Z`,
  )
  return Number.isNaN(date.getTime()) ? undefined : date.toISOString()
}

export const inEntry = (entry: string | undefined, { en, ja }: Localized): Localized =>
  entry === undefined ? { en, ja } : { en: `${entry}: ${en}`, ja: `${entry}: ${ja}` }

export function tasksOf(records: AnnotatedRecord[], reading: Reading): ReadTasks {
  const { file, rejected, notes = [], domainField = 'domain' } = reading
  if (
    arePairs(
      records.map(({ data }) => data),
      reading,
    )
  )
    return { tasks: [], pairs: records, rejected, notes }
  const textField = chooseText(records, reading, notes)
  takeAnswersFromData(records, textField, reading, notes)
  const fields = chooseFields(records, reading, notes)
  const isAllSpans = fields.size > 0 && [...fields.values()].every((isOnSpans) => isOnSpans)
  if (reading.domainField !== undefined && !records.some(({ data }) => domainField in data))
    throw noSuchField(domainField, Object.keys(records[0]?.data ?? {})).at(file)
  const bare = new Set<string>()
  const tasks = records.flatMap((record): ReadTask[] => {
    const { line, entry, data } = record
    const reject = (cause: Localized) => void rejected.push({ line, cause: inEntry(entry, cause) })
    const { [textField]: text, ...meta } = data
    if (typeof text !== 'string') return reject(noText(textField)) ?? []
    if (domainField in data) meta.domain = data[domainField]!
    const [whole, faults] = [{ line, text, meta, span: spanIn(meta), answers: [] }, rejected.length]
    const answered = answeredTasks(whole, record.annotations, fields, reading.unit, reject)
    if (answered.length > 0 || rejected.length > faults) return answered
    if (!isAllSpans || whole.span || OWN_TASK in meta) return [whole]
    bare.add(text)
    return []
  })
  for (const { text } of bare.size > 0 ? tasks : []) bare.delete(text)
  if (bare.size > 0) {
    notes.push({
      en: `texts in which no one marked a span give no instance: ${bare.size}`,
      ja: `範囲が 1 つも付いていないテキスト ${bare.size} 件は事例になりません`,
    })
  }
  return { tasks, rejected, notes }
}

const spanIn = ({ start, end }: JsonRecord): Span | undefined =>
  [start, end].every((offset) => /^\d+$/.test(String(offset as string)))
    ? { start: Number(start), end: Number(end) }
    : undefined

/** A task for the whole record, if anyone answered on it, and one for each marked span. */
function answeredTasks(
  whole: ReadTask,
  annotations: Annotation[],
  fields: ReadonlyMap<string, boolean>,
  unit: Unit,
  reject: (cause: Localized) => void,
): ReadTask[] {
  const tasks = new Map<string, ReadTask>()
  const keyOf = (span?: Span) => `${span?.start} ${span?.end}`
  for (const { marks, ...author } of annotations) {
    const placed = marks.flatMap(({ field, values, span: given }) => {
      if (values.length > 0 ? !fields.has(field) : !given) return []
      const span = given ? placeSpan(whole, given, unit) : whole.span
      return span && 'en' in span ? (reject(span) ?? []) : { span, values }
    })
    for (const [key, together] of groupBy(placed, ({ span }) => keyOf(span))) {
      const [choice, ...others] = new Set(together.flatMap(({ values }) => values.map(String)))
      if (others.length > 0) {
        reject(severalLabels([choice, ...others].join(', ')))
        continue
      }
      const task = getOrCreate(tasks, key, () => ({ ...whole, span: together[0]!.span, answers: [] }))
      if (choice !== undefined) task.answers.push({ ...author, choice })
    }
  }
  return [...tasks.values()]
}

const severalLabels = (labels: string): Localized => ({
  en: `it has several labels (${labels}), and an item can have one`,
  ja: `ラベルが複数あります (${labels})。1 つの項目に付けられるのは 1 つです`,
})

// Spans

/** The span in code points, or why it cannot be used. */
function placeSpan({ text, meta, span: sent }: ReadTask, given: GivenSpan, unit: Unit): Span | Localized {
  const range = `${given.start}–${given.end}`
  const isOwn = sent && OWN_TASK in meta
  if (isOwn && given.start === sent.start && given.end === sent.end) return sent
  const span = inCodePoints(text, given, unit)
  if (!span) {
    return given.quoted === undefined
      ? { en: `${range} is not a span of its text`, ja: `${range} はテキストの範囲になりません` }
      : {
          en: `its text does not have "${given.quoted}" at ${range}`,
          ja: `テキストの ${range} は「${given.quoted}」ではありません`,
        }
  }
  if (!isOwn) return span
  // Mekiki asked about one word, and a drag of the mouse easily takes a character more or less.
  if (span.start < sent.end && sent.start < span.end) return sent
  return {
    en: `the span ${range} is not on the word that the task asks about`,
    ja: `範囲 ${range} は、このタスクで尋ねた語にかかっていません`,
  }
}

/** Label Studio quotes a line break as a backslash and an n, and may trim what it quotes. */
const comparable = (text: string) => text.replace(/\\n|\s/g, '')

/** Versions of one tool differ in their unit and in how they count CRLF, so the quoted text decides. */
function inCodePoints(text: string, { start, end, quoted }: GivenSpan, unit: Unit): Span | undefined {
  const points = Array.from(text)
  const counted = (astral: number, crlf: number): Span => {
    const span = { start: -1, end: -1 }
    for (let [index, offset] = [0, 0]; index <= points.length && offset <= end; index++) {
      if (offset === start) span.start = index
      if (offset === end && span.end < 0) span.end = index
      const point = points[index] ?? ''
      offset += point.length > 1 ? astral : point === '\r' && points[index + 1] === '\n' ? crlf - 1 : 1
    }
    return span
  }
  const fits = (span: Span) =>
    span.start >= 0 &&
    span.start < span.end &&
    (quoted === undefined || comparable(points.slice(span.start, span.end).join('')) === comparable(quoted))
  const [usual, other] = unit === 'utf-16' ? [2, 1] : [1, 2]
  if (quoted === undefined) return [counted(usual, 2)].find(fits)
  const readings = [counted(usual, 2), counted(other, 2), counted(usual, 1), counted(other, 1)].filter(fits)
  const exact = readings.find((span) => points.slice(span.start, span.end).join('') === quoted)
  return exact ?? readings[0]
}

// Which text, and which answers

const LINK = /^(?:[a-z][a-z\d]*:\/\/|\/data\/|data:\w+\/)\S*$/
const PROSE = /[ぁ-ん].{6}|.{6}[ぁ-ん]|(?:[a-z]+ ){4}/s
const NAMING_FIELDS = ['id', 'word', 'domain', 'start', 'end']

const noText = (field: string): Localized => ({
  en: `it has no text in ${field}`,
  ja: `${field} にテキストがありません`,
})

const noSuchField = (field: string, found: string[]) =>
  new UserError(
    `there is no field "${field}"; the file has ${found.join(', ') || 'none'}`,
    `フィールド「${field}」がありません。ファイルにあるのは ${found.join(', ') || 'なし'} です`,
  )

/** The fields that hold text, `text` first and then the longest. */
export function textFields(records: readonly Pick<AnnotatedRecord, 'data'>[]): string[] {
  const lengths = new Map<string, number>()
  for (const { data } of records) {
    for (const [field, value] of Object.entries(data)) {
      if (
        typeof value !== 'string' ||
        (field !== 'text' && (LINK.test(value) || NAMING_FIELDS.includes(field)))
      )
        continue
      const weight =
        field === 'text' ? Infinity : value.length * (PROSE.test(value) ? 20 : /[^!-~]/.test(value) ? 4 : 1)
      lengths.set(field, (lengths.get(field) ?? 0) + weight)
    }
  }
  return [...lengths].sort((a, b) => b[1] - a[1]).map(([field]) => field)
}

function chooseText(records: AnnotatedRecord[], { file, textField }: Reading, notes: Localized[]): string {
  if (records.length === 0) return 'text'
  const [found, all] = [textFields(records), Object.keys(records[0]!.data).join(', ')]
  if (textField !== undefined) {
    if (records.some(({ data }) => typeof data[textField] === 'string')) return textField
    throw noSuchField(textField, found).at(file)
  }
  const [chosen, ...rest] = found
  if (chosen === undefined || chosen === 'filename') {
    throw new UserError(
      `its tasks hold no text (their fields are ${all}); images, sounds and links cannot be read`,
      `タスクにテキストがありません (フィールド: ${all})。画像・音声・リンクは読み込めません`,
    ).at(file)
  }
  const foreign = records.filter(({ data }) => !(OWN_TASK in data || isParaphraseTask({ meta: data })))
  const others = rest
    .filter(
      (field) =>
        chosen !== 'text' ||
        foreign.some(({ data }) => typeof data[field] === 'string' && PROSE.test(data[field])),
    )
    .join(', ')
  if (others) {
    notes.push({
      en: `the text is read from ${chosen}, not from ${others}; --text-field chooses another`,
      ja: `テキストは ${chosen} から読み、${others} は使いません。テキストのフィールド (--text-field) で変更できます`,
    })
  }
  return chosen
}

/** A tool passes on a label that it was given under a name it does not know as metadata. */
function takeAnswersFromData(
  records: AnnotatedRecord[],
  textField: string,
  { labelField }: Reading,
  notes: Localized[],
) {
  const isAnswer = ({ field, values }: Mark) => values.length > 0 && field === (labelField ?? field)
  if (records.some(({ annotations }) => annotations.some(({ marks }) => marks.some(isAnswer)))) return
  if (labelField !== undefined) {
    for (const { data, annotations } of records) {
      const values = [data[labelField]]
        .flat()
        .filter((each) => typeof each === 'string' || typeof each === 'number')
      annotations.push({ marks: [{ field: labelField, kind: 'choice', values }] })
    }
    return
  }
  const keys = new Set(records.flatMap(({ data }) => (OWN_TASK in data ? [] : Object.keys(data))))
  const others = [...keys]
    .filter((key) => key !== textField && /label|tag|categor|class|ラベル/i.test(key))
    .join(', ')
  if (others) notes.push(notRead(others))
}

const notRead = (fields: string): Localized => ({
  en: `the answers in ${fields} are not read; --label-field reads one of them`,
  ja: `${fields} の回答は読みません。ラベルのフィールド (--label-field) に指定すると読めます`,
})

/** The fields to read, each with whether it is answered on spans: the best of each sort, or the one asked for. */
function chooseFields(records: AnnotatedRecord[], { file, labelField }: Reading, notes: Localized[]) {
  const marks = records.flatMap(({ annotations }) => annotations.flatMap((each) => each.marks))
  const found = Array.from(
    groupBy(
      marks.filter(({ values }) => values.length > 0),
      ({ field }) => field,
    ),
    ([field, own]) => ({
      field,
      rank: FIELD_KINDS.findIndex((kind) => own.some((mark) => mark.kind === kind)),
      isOnSpans: own.every(({ span }) => span),
      count: own.length,
    }),
  ).sort((a, b) => a.rank - b.rank || b.count - a.count || compareText(a.field, b.field))
  const upTo = (kind: Mark['kind']) => found.filter(({ rank }) => rank <= FIELD_KINDS.indexOf(kind))
  const names = (some: typeof found) => some.map(({ field }) => field)
  const readable = upTo('on request')
  const chosen =
    labelField === undefined
      ? [false, true].flatMap((sort) => upTo('scale').find(({ isOnSpans }) => isOnSpans === sort) ?? [])
      : readable.filter(({ field }) => field === labelField)
  if (labelField !== undefined && chosen.length === 0) throw noSuchField(labelField, names(readable)).at(file)
  const unread = names(readable.filter((each) => !chosen.includes(each))).join(', ')
  const unreadable = names(found.filter((each) => !readable.includes(each))).join(', ')
  const passedOver = unread ? [notRead(unread)] : []
  if (unreadable) {
    passedOver.push({
      en: `what is in ${unreadable} is not read, as it is no label of a text or of a span of plain text`,
      ja: `${unreadable} は、テキストやその範囲に付けたラベルではないため読みません`,
    })
  }
  // Such a file would come in with every label missing.
  if (chosen.length === 0 && upTo('unreadable').length > 0)
    throw new UserError(passedOver[0]!.en, passedOver[0]!.ja).at(file)
  notes.push(...passedOver)
  return new Map(chosen.map(({ field, isOnSpans }) => [field, isOnSpans]))
}
