import { readFileSync, writeFileSync } from 'node:fs'
import { join, parse } from 'node:path'
import { strToU8, unzipSync, zipSync } from 'fflate'
import { z } from 'zod'
import { getOrCreate, groupBy } from '../../engine/collections'
import { type Localized, UserError } from '../../engine/user-error'
import type { RejectedRow } from '../table/table'
import { withTemporaryFolder } from '../temporary-files'
import { inputName } from '../text/bytes'
import { type AnnotatedRecord, inEntry, isoTime, type Mark, tasksOf } from './annotations'
import { isRecord, parseRows, readRows, startOf } from './records'
import {
  jsonLines,
  metaWithSpan,
  type ReadOptions,
  type Task,
  type TaskFormat,
  type WrittenFiles,
} from './task'

/** In an export's zip, the file of a project whose annotators share their work. */
const EVERYONE = 'all'
const MAX_UNPACKED_BYTES = 500_000_000

const name = z.union([z.string(), z.number()])
const entity = z.object({
  label: name.optional(),
  start_offset: z.int().optional(),
  end_offset: z.int().optional(),
})
const label = z.union([name, z.tuple([z.int(), z.int(), name]), entity.required()])
const labels = z.union([name.transform((one) => [one]), z.array(label)]).nullish()
const remarks = z.union([z.string(), z.array(z.unknown())]).nullish()
/** Up to version 1.2, with numbers for labels and people. */
const numbered = entity.extend({ user: name.nullish(), updated_at: z.string().nullish() })
const schema = z
  .object({
    label: labels,
    labels,
    cats: labels,
    entities: labels,
    annotations: z.array(numbered).nullish(),
    relations: remarks,
    Comments: remarks,
  })
  .catchall(z.json())

function markOf(field: string, given: z.output<typeof label> | z.output<typeof entity>): Mark {
  const [start, end, value] = Array.isArray(given)
    ? given
    : typeof given === 'object'
      ? [given.start_offset, given.end_offset, given.label]
      : [undefined, undefined, given]
  if (value === undefined) return { field, kind: 'unreadable', values: [''] }
  const span = start === undefined || end === undefined ? undefined : { start, end }
  return { field, kind: 'choice', values: value === '' ? [] : [value], span }
}

function annotated(row: z.output<typeof schema>, annotator?: string): Omit<AnnotatedRecord, 'line'> {
  const { label, labels, cats, entities, annotations, relations, Comments, meta, ...rest } = row
  const marks = Object.entries({ label, labels, cats, entities }).flatMap(([field, given]) =>
    (given ?? []).map((each) => markOf(field, each)),
  )
  for (const [field, given] of Object.entries({ relations, Comments }))
    if (given?.length) marks.push({ field, kind: 'remark', values: [''] })
  const older = Array.from(
    groupBy(annotations ?? [], ({ user }) => user),
    ([user, own]) => ({
      annotator: typeof user === 'number' ? `user-${user}` : (user ?? annotator),
      answeredAt: isoTime(own.at(-1)!.updated_at),
      marks: own.map((each) => markOf('annotations', each)),
    }),
  )
  // Versions 1.3 to 1.6 call the text `data`, and earlier ones keep the metadata apart.
  const { data, ...others } = rest
  const named = typeof data === 'string' && !('text' in rest) ? { ...others, text: data } : rest
  return {
    data: isRecord(meta)
      ? { ...named, ...meta, text: named.text ?? null }
      : { ...named, ...(meta && { meta }) },
    annotations: [{ annotator, marks }, ...older],
  }
}

async function readFile(path: string, encoding?: string, entry?: string) {
  const read = await readRows(path, 'doccano', encoding)
  // A CSV export joins a text's labels with #.
  for (const { record } of /\.csv$/i.test(path) ? read.rows : [])
    if (typeof record.label === 'string') record.label = record.label.split('#')
  const user = entry && parse(entry).name
  const records = parseRows(read, 'doccano', schema).map(({ line, row }): AnnotatedRecord => ({
    line,
    entry,
    ...annotated(row, user === EVERYONE ? undefined : user),
  }))
  return {
    records,
    rejected: read.rejected.map(({ line, cause }) => ({ line, cause: inEntry(entry, cause) })),
  }
}

function unzipped(path: string, notes: Localized[]): [string, Uint8Array][] {
  const bytes = readFileSync(path)
  let total = 0
  try {
    const files = unzipSync(bytes, {
      filter({ name: entry, originalSize }) {
        if ((total += originalSize) > MAX_UNPACKED_BYTES) throw new RangeError()
        if (!/(^|\/)[^./][^/]*$/.test(entry)) return false
        if (/\.(jsonl?|csv)$/i.test(entry)) return true
        notes.push(
          inEntry(entry, { en: 'this kind of file is not read', ja: 'この種類のファイルは読みません' }),
        )
        return false
      },
    })
    if (Object.keys(files).length > 0) return Object.entries(files)
  } catch {
    // The message below covers every way in which a zip can be unusable.
  }
  throw new UserError(
    'this is not a zip of JSONL, JSON or CSV files, at most 500 MB unpacked, as doccano exports; fastText is not read',
    'doccano が書き出す形式 (JSONL・JSON・CSV を収めた、展開後 500 MB までの zip) ではありません。fastText 形式は読めません',
  ).at(path)
}

/** Each member's file has every text, answered or not, and is named after the member. */
const readZip = (path: string, encoding: string | undefined, notes: Localized[]) =>
  withTemporaryFolder(async (folder) => {
    const parts: { records: AnnotatedRecord[]; rejected: RejectedRow[] }[] = []
    for (const [entry, bytes] of unzipped(path, notes)) {
      const copy = join(folder, `entry${parse(entry).ext}`)
      writeFileSync(copy, bytes)
      const part = await readFile(copy, encoding, entry).catch((error: unknown) => {
        if (!(error instanceof UserError)) throw error
        const named = (message: string) => message.replace(copy, () => `${path}: ${entry}`)
        throw new UserError(named(error.message), named(error.ja))
      })
      parts.push(part)
    }
    const all = parts.flatMap(({ records }) => records)
    return { records: withoutIdleCopies(all), rejected: parts.flatMap(({ rejected }) => rejected) }
  })

function withoutIdleCopies(records: AnnotatedRecord[]): AnnotatedRecord[] {
  const keyOf = ({ data }: AnnotatedRecord) => JSON.stringify([data.id, data.text, data.start, data.end])
  const isAnswered = ({ annotations }: AnnotatedRecord) => annotations.some(({ marks }) => marks.length > 0)
  const owners = new Map(records.filter(isAnswered).map((record) => [keyOf(record), record.entry]))
  return records.filter(
    (record) => isAnswered(record) || getOrCreate(owners, keyOf(record), () => record.entry) === record.entry,
  )
}

async function read(path: string, options: ReadOptions) {
  const notes: Localized[] = []
  const { records, rejected } = await (startOf(path).startsWith('PK')
    ? readZip(path, options.encoding, notes)
    : readFile(path, options.encoding))
  if (records.some(({ annotations }) => annotations.length > 1)) {
    notes.push({
      en: 'this older export gives the number of each label, not its name',
      ja: 'この古い形式には、ラベルの名前ではなく番号が入っています',
    })
  }
  return tasksOf(records, { ...options, file: inputName(path), unit: 'utf-16', rejected, notes })
}

function recordOf(task: Task, choice?: string) {
  const { text, span } = task
  const inUtf16 = (offset: number) => Array.from(text).slice(0, offset).join('').length
  const label = choice === undefined ? [] : [span ? [inUtf16(span.start), inUtf16(span.end), choice] : choice]
  return { ...metaWithSpan(task), text, label }
}

/** One file of records or, where they name their annotators, a zip with a file for each. */
export function doccanoFiles(rows: { user?: string; record: object }[], path: string): WrittenFiles {
  const files = [...groupBy(rows, ({ user = EVERYONE }) => user)].map(([user, own]) => ({
    user,
    text: jsonLines(own.map(({ record }) => record)),
  }))
  if (/\.zip$/i.test(path)) {
    return {
      '': zipSync(
        Object.fromEntries(
          files.map(({ user, text }) => [`${user.replace(/[\\/]|^\./g, '_')}.jsonl`, strToU8(text)]),
        ),
      ),
    }
  }
  if (files.every(({ user }) => user === EVERYONE)) return { '': files[0]?.text ?? '' }
  throw new UserError(
    'doccano keeps a file for each annotator; end the name with .zip',
    'doccano では判定者ごとにファイルを分けます。ファイル名の末尾を .zip にしてください',
  ).at(path)
}

export const doccano: TaskFormat = {
  read,
  write: (tasks, path) =>
    doccanoFiles(
      tasks.flatMap((task) =>
        task.answers.length === 0
          ? [{ record: recordOf(task) }]
          : task.answers.map(({ annotator, choice }) => ({
              user: annotator,
              record: recordOf(task, choice),
            })),
      ),
      path,
    ),
}
