import { readdirSync, realpathSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { compareText } from '../../engine/collections'
import type { Sentence } from '../../engine/text/running-text'
import { type Localized, UserError } from '../../engine/user-error'
import type { PassedOver, RejectedRow } from '../table/table'

/** These are read whole. */
export const DOCUMENT_FORMATS = ['html', 'markdown', 'docx', 'pdf', 'subtitles'] as const
export type DocumentFormat = (typeof DOCUMENT_FORMATS)[number]

export const SOURCE_FORMATS = [
  'text',
  'lines',
  'aozora',
  'conllu',
  'knp',
  'mecab',
  'json',
  'table',
  ...DOCUMENT_FORMATS,
] as const
export type SourceFormat = (typeof SOURCE_FORMATS)[number]

/** Each is detected when left out. */
export interface SourceOptions {
  format?: SourceFormat
  encoding?: string
  /** A table's column, by name or number, or a path in JSON such as `sentences[].text`. */
  column?: string
  sheet?: string
}

/** A file being read as sentences. `encoding` and `rejected` are final once its batches are taken. */
export interface OpenSource {
  format: SourceFormat
  readonly encoding: string | undefined
  readonly fractionRead: number | undefined
  column?: string
  /** The columns that hold text, to choose among. */
  columns?: string[]
  rejected: RejectedRow[]
  passedOver: PassedOver[]
  /** Can be read once. Leaving the loop closes the file. */
  batches: AsyncIterable<Sentence[]>
}

const MAX_FILES = 1_000_000

const NOT_TEXT =
  /\.(doc|pptx?|od[tp]|rtf|epub|zip|tar|tar\.gz|tgz|bz2|xz|zst|7z|png|jpe?g|gif|webp|mp[34]|wav|exe|db|sqlite|mekiki(-wal|-shm)?)$/i

export const NOT_PLAIN_TEXT: Localized = {
  en: 'this kind of file cannot be read as text; unpack it, or save it as .txt, .docx or .pdf',
  ja: 'この種類のファイルはテキストとして読めません。展開するか、.txt、.docx、.pdf のいずれかで保存してください',
}

export const isNotText = (path: string) => NOT_TEXT.test(path)

export interface ListedFile {
  path: string
  bytes: number
  /** Changes when the file does. Empty for a pipe, which can be read only once. */
  stamp: string
  /** It was found in a folder, not asked for by name. */
  isInFolder: boolean
}

export function listedFile(
  path: string,
  isInFolder = false,
  stats = path === '-' ? undefined : statSync(path),
): ListedFile {
  if (!stats?.isFile()) return { path, bytes: 0, stamp: '', isInFolder }
  return { path, bytes: stats.size, stamp: `${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}`, isInFolder }
}

/** The files among `paths` and, in order of name, all that are not hidden in the folders among them. */
export function listFiles(paths: readonly string[]): ListedFile[] {
  const files: ListedFile[] = []
  // Links can lead back to a folder above.
  const visited = new Set<string>()
  const walk = (folder: string) => {
    if (visited.size === visited.add(realpathSync(folder)).size) return
    for (const name of readdirSync(folder).sort(compareText)) {
      if (/^(\.|~\$|__MACOSX$)/.test(name)) continue
      const path = join(folder, name)
      const stats = statSync(path, { throwIfNoEntry: false })
      if (stats?.isDirectory()) walk(path)
      else if (stats?.isFile() && files.push(listedFile(path, true, stats)) > MAX_FILES)
        throw tooManyFiles().at(folder)
    }
  }
  for (const path of new Set(paths)) {
    if (path !== '-' && statSync(path).isDirectory()) walk(path)
    else files.push(listedFile(path))
  }
  return files
}

const tooManyFiles = () =>
  new UserError(
    `one import can take up to ${MAX_FILES.toLocaleString('en')} files`,
    `一度に取り込めるファイルは ${MAX_FILES.toLocaleString('en')} 個までです`,
  )
