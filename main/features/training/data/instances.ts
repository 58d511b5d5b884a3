import { createHash } from 'node:crypto'
import { basename, resolve } from 'node:path'
import { cached, type Project } from '../../../core/project'
import { remembered } from '../../../core/remembered'
import { erasedFrom, listRuns, runsRevision } from '../../../core/runs'
import { isEnglish } from '../../../engine/classify/features/words'
import type { Instance } from '../../../engine/classify/instance'
import { groupBy, sum } from '../../../engine/collections'
import { UserError } from '../../../engine/user-error'
import type { InstanceRow } from '../../../formats/instances/read-instances'
import { inputName } from '../../../formats/text/bytes'

/** The kinds of item, which all name an instance by the same key: how to learn from it, its corrected label, its missing label. */
export const DECISION_KIND = 'instance'
export const CORRECTION_KIND = 'correction'
export const LABEL_KIND = 'label'
/** Whether a label of the target or the test set is right. */
export const CHECK_KIND = 'label-check'

const DIGEST_LENGTH = 16

function partsOf({ text, text2, start, end }: InstanceRow): string[] {
  if (text2 !== undefined) return [...partsOf({ text, start, end }), text2]
  if (start === undefined) return [text]
  const points = Array.from(text)
  return [points.slice(0, start), points.slice(start, end), points.slice(end)].map((part) => part.join(''))
}

/** What duplicates share: a digest of the word, texts and span. Saving on another system does not change it. */
export function digestOf(row: InstanceRow): string {
  const parts = partsOf(row).map((part) => part.normalize().replace(/\r\n?/g, '\n'))
  return createHash('sha256')
    .update(JSON.stringify([row.word ?? '', ...parts]))
    .digest('hex')
    .slice(0, DIGEST_LENGTH)
}

/** `DIGEST-COPY WORD`, with copies counted from 1. It holds no text, and nothing of the label. */
export const keyOf = (digest: string, copy: number, word = '') => `${digest}-${copy} ${word}`

export const isKey = (text: string) => /^[\da-f]{16}-\d+ /.test(text)

export const digestOfKey = (key: string) => key.slice(0, DIGEST_LENGTH)
export const wordOfKey = (key: string) => key.slice(key.indexOf(' ') + 1)

/** The id of an instance that came without one. The letter keeps a spreadsheet from reading a number. */
export const generatedId = (key: string) => `i${key.slice(0, key.indexOf(' '))}`

/** The kind of run that adds one file's instances. */
export const FILE_RUN = 'instances'

export interface FileSettings {
  name: string
  /** Where it was on this computer. */
  path?: string
  columns: string[]
  /** The column that each field was read from, where it may not be that of the field's own name. */
  fieldColumns?: Partial<Record<string, string>>
  /** The places, from 0, of its rows that were rejected. A model that was run on the file has rows for them too. */
  skipped?: number[]
}

export const nameAndPath = (file: string) => ({
  name: basename(inputName(file)),
  path: file === '-' ? undefined : resolve(file),
})

export interface StoredInstance {
  key: string
  id: string
  /** Empty where there is none, as is `domain`. */
  word: string
  domain: string
  /** The label that it was added with or, if it is `filled`, that a later file gave it. */
  given: string | null
  filled: 0 | 1
  text: string
  text2: string | null
  start: number | null
  end: number | null
}

const FILES = `(SELECT id FROM runs WHERE kind = '${FILE_RUN}' AND published)`

/** Several files may hold one instance. It is the first of their rows, `i`, and without a label takes that of `later`. */
const FROM_INSTANCES = `FROM instances i LEFT JOIN instances later ON later.id = CASE
    WHEN i.label ISNULL AND EXISTS (SELECT 1 FROM instances WHERE repeats AND label NOTNULL)
    THEN (SELECT min(id) FROM instances WHERE key = i.key AND repeats AND label NOTNULL AND +run IN ${FILES}) END
  WHERE NOT (i.repeats AND EXISTS (SELECT 1 FROM instances WHERE key = i.key AND id < i.id AND +run IN ${FILES}))`

const LABEL_COLUMNS = `coalesce(i.label, later.label) AS given,
  (i.filled OR later.id NOTNULL) AND coalesce(later.run, i.run) IS NOT @firstLabels AS filled`
const TEXT_COLUMNS =
  'i.key, i.name AS id, i.word, i.domain, i.text, i.text2, i.span_start AS start, i.span_end AS "end"'
const SELECT = `SELECT ${TEXT_COLUMNS}, ${LABEL_COLUMNS} ${FROM_INSTANCES} AND +i.run IN ${FILES}`

/** Changes when a file is added or removed. */
export const filesRevision = (project: Project) => runsRevision(project, FILE_RUN)

/** Oldest first. */
export const instanceFiles = (project: Project) =>
  listRuns<FileSettings, { added: number }>(project, FILE_RUN).reverse()

/** Where no row came with a label, the first file to fill some in gave the source its own, so those are not `filled`. */
const labelParameters = cached(
  (project) =>
    project.get<{ firstLabels: number | null }>(
      `SELECT iif(min(repeats OR filled), min(run), NULL) AS firstLabels FROM instances WHERE label NOTNULL AND run IN ${FILES}`,
    ),
  filesRevision,
)

/** Every instance, in the order added. */
export const allInstances = cached(
  (project) => project.all<StoredInstance>(`${SELECT} ORDER BY i.id`, labelParameters(project)),
  filesRevision,
)

export const findInstance = (project: Project, key: string) =>
  project.get<StoredInstance>(`${SELECT} AND i.key = @key`, { key, ...labelParameters(project) })

/** In the order of the keys, less those that are not in the project. */
export function findInstances(project: Project, keys: readonly string[]): StoredInstance[] {
  const sql = `${SELECT} AND i.key IN (SELECT value FROM json_each(@keys))`
  const found = project.all<StoredInstance>(sql, { keys: JSON.stringify(keys), ...labelParameters(project) })
  const byKey = groupBy(found, ({ key }) => key)
  return keys.flatMap((key) => byKey.get(key) ?? [])
}

export function instanceWithKey(project: Project, key: string): StoredInstance {
  const found = findInstance(project, key)
  if (found) return found
  throw new UserError(
    'this instance is not in the project; add the file it came from',
    'この事例はプロジェクトにありません。元のファイルを追加してください',
  )
}

/** The row that each instance was written as, in JSON, and the file that it was in. */
export const originalRows = (project: Project) =>
  project.iterate<{ key: string; run: number; original: string }>(
    `SELECT i.key, i.run, i.original ${FROM_INSTANCES} AND +i.run IN ${FILES} ORDER BY i.id`,
  )

/** All of one file's rows, with the labels that it gives them. */
export const rowsOfFile = (project: Project, run: number) =>
  project.all<StoredInstance & { original: string }>(
    `SELECT ${TEXT_COLUMNS}, label AS given, filled, original FROM instances i WHERE run = ? ORDER BY i.id`,
    run,
  )

/** `run` is that of the first file that has them. */
export type ClassCount = {
  run: number
  word: string
  domain: string
  label: string | null
  count: number
  filled: number
}

const MANY_INSTANCES = 20_000

/** Whether a window should not have to count so many instances again. */
export const isMany = (instances: number) => instances > MANY_INSTANCES

export const sizeOf = (counts: readonly { count: number }[] = []) => sum(counts.map(({ count }) => count))

/** How many instances were added with each label, by word and domain. */
export const classCounts = cached((project) => {
  const count = () =>
    project.all<ClassCount>(
      `SELECT word, domain, given AS label, count(*) AS count, sum(filled) AS filled, min(run) AS run
       FROM (SELECT i.run, i.word, i.domain, ${LABEL_COLUMNS} ${FROM_INSTANCES} AND i.run IN ${FILES})
       GROUP BY word, domain, given`,
      labelParameters(project),
    )
  return remembered(project, 'class-counts', filesRevision(project), count, (counts) =>
    isMany(sizeOf(counts)),
  )
}, filesRevision)

/** As the engine takes it. */
export const toInstance = ({
  id,
  word,
  domain,
  given,
  text,
  text2,
  start,
  end,
}: StoredInstance): Instance => ({
  id,
  text,
  text2: text2 ?? undefined,
  word: word || undefined,
  domain: domain || undefined,
  label: given ?? undefined,
  start: start ?? undefined,
  end: end ?? undefined,
})

/** All that is needed to show an instance. */
export interface Passage {
  text: string
  text2?: string | null
  start: number | null
  end: number | null
}

export function passageOf(instance: Passage, wideCharacters: number): Passage {
  const first = excerptOf(instance, wideCharacters)
  if (!instance.text2) return first
  return { ...first, text2: excerptOf({ text: instance.text2, start: null, end: null }, wideCharacters).text }
}

/** The text near the span, or its beginning where there is no span. */
function excerptOf({ text, start, end }: Passage, wideCharacters: number): Passage {
  const reach = isEnglish(text) ? 2 * wideCharacters : wideCharacters
  if (text.length <= reach) return { text, start, end }
  const points = Array.from(text)
  const from = Math.max(0, (start ?? 0) - reach)
  const to = (end ?? reach) + reach
  const [before, after] = [from > 0 ? '…' : '', to < points.length ? '…' : '']
  const moved = (offset: number | null) => (offset === null ? null : offset - from + before.length)
  return { text: before + points.slice(from, to).join('') + after, start: moved(start), end: moved(end) }
}

/** The same for one file in every copy of the project. */
export const digestOfFile = (project: Project, file: number) =>
  createHash('sha256')
    .update(JSON.stringify(rowsOfFile(project, file).map(({ key, given }) => [key, given])))
    .digest('hex')

/** The other copy's files, less any that was removed here. */
export function offeredFiles(project: Project, other: Project) {
  const erased = erasedFrom(project)
  return instanceFiles(other).filter(
    ({ id }) => erased.length === 0 || !erased.includes(digestOfFile(other, id)),
  )
}
