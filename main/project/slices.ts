import { setTimeout as sleep } from 'node:timers/promises'
import type { Project } from './project'

// SQLite lets a waiting writer try again after 1, 3, 8, 18 and 33 ms. A short slice and a pause let it in.
const SLICE_MS = 12
const PAUSE_MS = 3

/** Calls `write` for each row in short transactions, so that someone judging never waits for the lock. */
export async function writeInSlices<Row>(
  project: Project,
  rows: Iterable<Row>,
  write: (row: Row) => void,
): Promise<void> {
  const iterator = rows[Symbol.iterator]()
  let next = iterator.next()
  while (!next.done) {
    project.transaction(() => {
      const deadline = performance.now() + SLICE_MS
      do {
        write(next.value as Row)
        next = iterator.next()
      } while (!next.done && performance.now() < deadline)
    })
    if (!next.done) await sleep(PAUSE_MS)
  }
}
