import { writeFileSync } from 'node:fs'
import { extname } from 'node:path'
import { UserError } from '../../engine/user-error'
import { writeTable, WRITTEN_FORMATS } from '../table/write-table'
import { writeAtomically } from '../temporary-files'
import { latexOf } from './latex'
import { flatTable, type ReportTable } from './report'

const extensionOf = (file: string) => extname(file).slice(1).toLowerCase()

export function checkTableName(file: string): void {
  if (file === '-' || ['tex', ...WRITTEN_FORMATS].includes(extensionOf(file))) return
  throw new UserError(
    'end the name with .csv, .xlsx or .tex',
    'ファイル名の末尾を .csv、.xlsx、.tex のどれかにしてください',
  ).at(file)
}

/** Writes one table of results in the format that the file's extension names. LaTeX's caption names `source`. */
export async function saveTable(file: string, table: ReportTable, source?: string): Promise<void> {
  checkTableName(file)
  if (extensionOf(file) === 'tex')
    return writeAtomically(file, (draft) => writeFileSync(draft, latexOf(table, source)))
  const { columns, rows } = flatTable(table)
  await writeTable(file, rows, { columns })
}
