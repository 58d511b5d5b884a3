// Reads the table to score while the main thread reads and learns from the other.
import { serveTasks } from '../../core/threads'
import { UserError } from '../../engine/user-error'
import { describeError } from '../../formats/describe-error'
import { readColumns } from '../../formats/table/read-table'
import type { TableSource } from './rank-tables'

const read = ({ path, options }: TableSource) =>
  readColumns(path, options).catch((error: unknown) => {
    const { en, ja } = describeError(error, path)
    throw new UserError(en, ja)
  })

export default serveTasks(
  () => read,
  ({ columns }) =>
    columns
      .flatMap(({ codes, numbers }) => (numbers ? [codes, numbers] : [codes]))
      .map((array) => array.buffer as ArrayBuffer),
)
