// Reads the table to score while the main thread reads and learns from the other.
import { parentPort, workerData } from 'node:worker_threads'
import { describeError } from '../../formats/describe-error'
import { readColumns } from '../../formats/table/read-table'
import type { TableSource } from './rank-tables'

const { path, options } = workerData as TableSource
readColumns(path, options).then(
  (table) => {
    const arrays = table.columns.flatMap(({ codes, numbers }) => (numbers ? [codes, numbers] : [codes]))
    parentPort!.postMessage(
      { table },
      arrays.map((array) => array.buffer as ArrayBuffer),
    )
  },
  (error: unknown) => parentPort!.postMessage({ error: describeError(error, path) }),
)
