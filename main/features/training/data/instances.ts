import { createHash } from 'node:crypto'
import { cached, type Project } from '../../../core/project'
import { listRuns, runsRevision } from '../../../core/runs'
import { isEnglish } from '../../../engine/classify/features/words'
import type { Instance } from '../../../engine/classify/instance'
import { UserError } from '../../../engine/user-error'
import type { InstanceRow } from '../../../formats/instances/read-instances'
import type { JsonRecord } from '../../../formats/table/table'

/** The kinds of item, which all name an instance by the same key: how to learn from it, its corrected label, its missing label. */
export const DECISION_KIND = 'instance'
export const CORRECTION_KIND = 'correction'
export const LABEL_KIND = 'label'

const DIGEST_LENGTH = 16

function partsOf({ text, start, end }: InstanceRow): string[] {
  if (start === undefined) return [text]
  const points = Array.from(text)
  return [points.slice(0, start), points.slice(start, end), points.slice(end)].map((part) => part.join(''))
}

/** What duplicates share: a digest of the word, text and span. Saving on another system does not change it. */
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
}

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
  start: number | null
  end: number | null
}

export const IS_PUBLISHED = `run IN (SELECT id FROM runs WHERE kind = '${FILE_RUN}' AND published)`

const SELECT = `SELECT key, name AS id, word, domain, label AS given, filled, text, span_start AS start, span_end AS "end"
  FROM instances WHERE +${IS_PUBLISHED}`

/** Changes when a file is added or removed. */
export const filesRevision = (project: Project) => runsRevision(project, FILE_RUN)

/** Oldest first. */
export const instanceFiles = (project: Project) =>
  listRuns<FileSettings, { added: number }>(project, FILE_RUN).reverse()

/** Every instance, in the order added. */
export const allInstances = cached(
  (project) => project.all<StoredInstance>(`${SELECT} ORDER BY instances.id`),
  filesRevision,
)

export const findInstance = (project: Project, key: string) =>
  project.get<StoredInstance>(`${SELECT} AND key = ?`, key)

export function instanceWithKey(project: Project, key: string): StoredInstance {
  const found = findInstance(project, key)
  if (found) return found
  throw new UserError(
    'this instance is not in the project; add the file it came from',
    'この事例はプロジェクトにありません。元のファイルを追加してください',
  )
}

/** The row that each instance was written as, and the file that it was in. */
export function* originalRows(
  project: Project,
): Generator<{ key: string; run: number; original: JsonRecord }> {
  const rows = project.iterate<{ key: string; run: number; original: string }>(
    `SELECT key, run, original FROM instances WHERE +${IS_PUBLISHED} ORDER BY id`,
  )
  for (const { key, run, original } of rows) yield { key, run, original: JSON.parse(original) as JsonRecord }
}

export interface ClassCount {
  word: string
  domain: string
  label: string | null
  count: number
  filled: number
}

/** How many instances were added with each label, by word and domain. */
export const classCounts = cached(
  (project) =>
    project.all<ClassCount>(
      `SELECT word, domain, label, count(*) AS count, sum(filled) AS filled FROM instances WHERE ${IS_PUBLISHED}
       GROUP BY word, domain, label`,
    ),
  filesRevision,
)

/** As the engine takes it. */
export const toInstance = ({ id, word, domain, given, text, start, end }: StoredInstance): Instance => ({
  id,
  text,
  word: word || undefined,
  domain: domain || undefined,
  label: given ?? undefined,
  start: start ?? undefined,
  end: end ?? undefined,
})

/** All that is needed to show an instance. */
export interface Passage {
  text: string
  start: number | null
  end: number | null
}

/** The text near the span, or its beginning where there is no span. */
export function passageOf({ text, start, end }: Passage, wideCharacters: number): Passage {
  const reach = isEnglish(text) ? 2 * wideCharacters : wideCharacters
  if (text.length <= reach) return { text, start, end }
  const points = Array.from(text)
  const from = Math.max(0, (start ?? 0) - reach)
  const to = (end ?? reach) + reach
  const [before, after] = [from > 0 ? '…' : '', to < points.length ? '…' : '']
  const moved = (offset: number | null) => (offset === null ? null : offset - from + before.length)
  return { text: before + points.slice(from, to).join('') + after, start: moved(start), end: moved(end) }
}
