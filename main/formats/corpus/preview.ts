// What the window shows before an import.
import { sum } from '../../engine/collections'
import { UserError } from '../../engine/user-error'
import { peekItems } from '../table/batches'
import { openSource } from './open-source'
import { isNotText, listFiles, NOT_PLAIN_TEXT, type SourceOptions } from './source'

const FILES_LISTED = 200
const SENTENCES_SHOWN = 30

/** What an import of these files and folders would read. */
export function previewFiles(paths: readonly string[]) {
  const files = listFiles(paths).filter(({ path, isInFolder }) => !(isInFolder && isNotText(path)))
  return {
    count: files.length,
    bytes: sum(files.map(({ bytes }) => bytes)),
    first: files.slice(0, FILES_LISTED).map(({ path, bytes }) => ({ path, bytes })),
  }
}

/** How a file would be read, and its first sentences. */
export async function previewSource(path: string, options: SourceOptions) {
  // Reading a pipe or a device here could wait for ever.
  if (isNotText(path) || listFiles([path])[0]?.stamp === '') {
    throw new UserError(NOT_PLAIN_TEXT.en, NOT_PLAIN_TEXT.ja).at(path)
  }
  const source = await openSource(path, options)
  const { head, all } = await peekItems(source.batches, SENTENCES_SHOWN)
  for await (const _ of all) break
  const { format, encoding, column, columns = [], rejected, passedOver } = source
  return {
    format,
    encoding,
    column,
    columns,
    rejected,
    passedOver,
    sentences: head.slice(0, SENTENCES_SHOWN),
  }
}
