import { setTimeout as sleep } from 'node:timers/promises'
import { cached, type Project } from './project'

/** Each commit costs a sync, so slices are long until someone else is seen writing. */
const ALONE = { sliceMs: 30, pauseMs: 2 }
const IN_COMPANY = { sliceMs: 3, pauseMs: 6 }
const COMPANY_LASTS_MS = 10_000

const othersCommits = cached((project) => ({ version: project.othersVersion, seenAt: -Infinity }))

function paceOf(project: Project) {
  const [seen, version] = [othersCommits(project), project.othersVersion]
  if (version !== seen.version) Object.assign(seen, { version, seenAt: performance.now() })
  return performance.now() - seen.seenAt < COMPANY_LASTS_MS ? IN_COMPANY : ALONE
}

/** Calls `write` for each row in short transactions, so that someone judging hardly waits for the lock. */
export async function writeInSlices<Row>(
  project: Project,
  rows: Iterable<Row>,
  write: (row: Row) => void,
): Promise<void> {
  const iterator = rows[Symbol.iterator]()
  let next = iterator.next()
  while (!next.done) {
    const { sliceMs, pauseMs } = paceOf(project)
    project.transaction(() => {
      const deadline = performance.now() + sliceMs
      do {
        write(next.value as Row)
        next = iterator.next()
      } while (!next.done && performance.now() < deadline)
    })
    if (!next.done) await sleep(pauseMs)
  }
}
