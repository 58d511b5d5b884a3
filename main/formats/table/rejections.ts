import { UserError } from '../../engine/user-error'
import type { TableInfo } from './table'

const LINES_NAMED = 10

export type Rejections = Pick<TableInfo, 'file' | 'rejected'>

/** Stops at a rejected row, for work that must take every row or none. */
export function refuseRejected({ file, rejected }: Rejections): void {
  const [first, ...others] = rejected
  if (!first) return
  const named = others.slice(0, LINES_NAMED).map(({ line }) => line)
  const lines = [...named, ...(others.length > LINES_NAMED ? ['…'] : [])].join(', ')
  const [en, ja] = lines ? [` (also rejected: line ${lines})`, `（${lines} 行目も読めません）`] : ['', '']
  throw new UserError(first.cause.en + en, first.cause.ja + ja).at(file, first.line)
}
