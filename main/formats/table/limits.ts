import { UserError } from '../../engine/user-error'

export const TABLE_LIMITS = {
  columns: 16_384,
  rowCharacters: 16_000_000,
  jsonDepth: 64,
  /** Of a workbook or a Parquet file, which is held whole. */
  packedBytes: 2_000_000_000,
  xlsxUnpackedBytes: 300_000_000,
  xlsxCells: 20_000_000,
  xlsxCellsWritten: 3_000_000,
  /** Excel's own limits. */
  xlsxRows: 1_048_576,
  xlsxCellCharacters: 32_767,
}

const count = (limit: number) => limit.toLocaleString('en')

export const tooManyColumns = () =>
  new UserError(
    `a table can have at most ${count(TABLE_LIMITS.columns)} columns`,
    `列は ${count(TABLE_LIMITS.columns)} 列までです`,
  )

export const rowTooLong = () =>
  new UserError(
    `a row can have at most ${count(TABLE_LIMITS.rowCharacters)} characters`,
    `1 行は ${count(TABLE_LIMITS.rowCharacters)} 文字までです`,
  )

export const workbookTooLarge = () =>
  new UserError(
    `a workbook can unpack to at most ${TABLE_LIMITS.xlsxUnpackedBytes / 1e6} MB and span ${count(TABLE_LIMITS.xlsxCells)} cells; save the sheet as CSV`,
    `ブックは展開後 ${TABLE_LIMITS.xlsxUnpackedBytes / 1e6} MB、${count(TABLE_LIMITS.xlsxCells)} セルまでです。シートを CSV で保存してください`,
  )
