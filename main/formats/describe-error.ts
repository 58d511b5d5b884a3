import { type Localized, UserError } from '../engine/user-error'

const diskFull = { en: 'the disk is full', ja: 'ディスクに空きがありません' }
const noPermission = { en: 'permission denied', ja: 'アクセスする権限がありません' }
export const NOT_A_PROJECT = { en: 'this is not a Mekiki project', ja: 'Mekiki のプロジェクトではありません' }
export const DAMAGED_PROJECT = {
  en: 'the project file is damaged; restore a backup',
  ja: 'プロジェクトファイルが壊れています。バックアップから復元してください',
}
const readOnly = { en: 'it is read-only', ja: '読み取り専用です' }

/** By the start of a Node or SQLite error code. */
const CAUSES: Record<string, Localized> = {
  ENOENT: { en: 'no such file or folder', ja: 'ファイルまたはフォルダーが見つかりません' },
  EISDIR: { en: 'this is a folder, not a file', ja: 'ファイルではなくフォルダーです' },
  ENOTDIR: { en: 'part of the path is not a folder', ja: 'パスの途中にフォルダーでないものがあります' },
  EADDRINUSE: { en: 'that port is in use', ja: 'そのポートは使用中です' },
  EACCES: noPermission,
  EPERM: noPermission,
  EROFS: readOnly,
  ENOSPC: diskFull,
  EDQUOT: diskFull,
  EFBIG: {
    en: 'the file is larger than the system allows',
    ja: 'ファイルがシステムの上限を超える大きさです',
  },
  SQLITE_FULL: diskFull,
  SQLITE_READONLY: readOnly,
  SQLITE_CANTOPEN: {
    en: 'it cannot be opened; check that its folder exists and can be written to',
    ja: '開けません。フォルダーが存在し、書き込めることを確かめてください',
  },
  SQLITE_IOERR: {
    en: 'the disk could not be read or written; it may be full',
    ja: 'ディスクを読み書きできません。空きがない可能性があります',
  },
  SQLITE_BUSY: {
    en: 'another program is writing to the project; try again',
    ja: '別のプログラムがプロジェクトに書き込んでいます。もう一度お試しください',
  },
  SQLITE_NOTADB: NOT_A_PROJECT,
  SQLITE_CORRUPT: DAMAGED_PROJECT,
}

/** One line for a person about anything thrown. `file` names the file where the error itself does not. */
export function describeError(error: unknown, file?: string): Localized {
  if (error instanceof UserError) return { en: error.message, ja: error.ja }
  if (!(error instanceof Error)) return { en: String(error), ja: String(error) }
  const { code, path = file } = error as NodeJS.ErrnoException
  const known = Object.entries(CAUSES).find(([prefix]) => String(code).startsWith(prefix))?.[1]
  const firstLine = error.message.split('\n', 1)[0]!
  const { en, ja } = known ?? { en: firstLine, ja: firstLine }
  return path === undefined ? { en, ja } : { en: `${path}: ${en}`, ja: `${path}: ${ja}` }
}

/** SQLite's errors do not say which file they are about. */
export function namingProject(error: unknown, path: string | undefined): unknown {
  if (!(error instanceof Error && error.name === 'SqliteError')) return error
  const { en, ja } = describeError(error, path)
  return new UserError(en, ja)
}

/** What `read` makes of one row or, if the row is at fault, nothing, with the cause added to `rejected`. */
export function orRejected<Value>(
  rejected: { line: number; cause: Localized }[],
  line: number,
  read: () => Value[],
): Value[] {
  try {
    return read()
  } catch (error) {
    if (!(error instanceof UserError)) throw error
    rejected.push({ line, cause: describeError(error) })
    return []
  }
}
