import { type Command, Option } from 'commander'
import { UserError } from '../engine/user-error'
import { TABLE_FORMATS, type TableInfo, type TableOptions } from '../formats/table/table'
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

type Rejections = Pick<TableInfo, 'file' | 'rejected'>

/** Lists the rejected rows on stderr, for a command that goes on with the rest. */
export function printRejected({ file, rejected }: Rejections): void {
  for (const { line, cause } of rejected) printNote(`${file}:${line}: row left out: ${cause.en}`)
}

/** Stops at a rejected row, for a command whose output must match its input line for line. */
export function refuseRejected({ file, rejected }: Rejections): void {
  const [first, ...others] = rejected
  if (!first) return
  const lines =
    others
      .slice(0, 10)
      .map(({ line }) => line)
      .join(', ') + (others.length > 10 ? ', …' : '')
  const more = others.length > 0 ? ` (also rejected: line ${lines})` : ''
  throw new UserError(first.cause.en + more, first.cause.ja).at(file, first.line)
}
