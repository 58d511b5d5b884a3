import { type Command, Option } from 'commander'
import type { Rejections } from '../../formats/table/rejections'
import { TABLE_FORMATS, type TableOptions } from '../../formats/table/table'
import { encodingOption } from './options'
import { printNote } from './output'

/** What `addTableOptions` parses. */
export type TableFlags = Pick<TableOptions, 'encoding' | 'separator' | 'sheet' | 'header'> & {
  inputFormat?: TableOptions['format']
}

/** Adds the options that override what is detected in a table. */
export const addTableOptions = (command: Command) =>
  command
    .addOption(encodingOption())
    .addOption(
      new Option('--input-format <name>', 'the format of the table (default: detected)').choices(
        TABLE_FORMATS,
      ),
    )
    .option('--separator <text>', 'what separates the cells (default: detected)', (text) =>
      text.replace('\\t', '\t'),
    )
    .option('--sheet <name>', 'the sheet of a workbook (default: the first with data)')
    .option('--header', 'the table has a header (default: detected)')
    .option('--no-header', 'the table has no header')

/** Picks the reader's options out of a command's. */
export const tableOptionsOf = ({
  inputFormat,
  encoding,
  separator,
  sheet,
  header,
}: TableFlags): TableOptions => ({
  format: inputFormat,
  encoding,
  separator,
  sheet,
  header,
})

/** Lists the rejected rows on stderr, for a command that goes on with the rest. */
export function printRejected({ file, rejected }: Rejections): void {
  for (const { line, cause } of rejected) printNote(`${file}:${line}: row left out: ${cause.en}`)
}
