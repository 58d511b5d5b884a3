// The child process that runs one job for the windows.
import type { Job, Progress } from '../../core/job'
import { describeError } from '../../formats/describe-error'
import { onTemporaryPath } from '../../formats/temporary-files'
import type { JobMessage, JobOrder } from './jobs'

const REPORT_EVERY_MS = 100
const jobs = import.meta.glob<Job<unknown, unknown>>(
  ['../../**/*.job.ts', '../../**/{learn,analyse,evaluate,publish}.ts', '!../cli/**'],
  { import: 'default' },
)

const send = (message: JobMessage, then?: () => void) => process.send!(message, undefined, {}, then)

let lastReport = { at: 0, stage: '' }
function report(progress: Progress): void {
  const at = performance.now()
  if (progress.stage.en === lastReport.stage && at - lastReport.at < REPORT_EVERY_MS) return
  lastReport = { at, stage: progress.stage.en }
  send({ progress })
}

async function outcomeOf({ name, input }: JobOrder): Promise<JobMessage> {
  try {
    const job = (await Promise.all(Object.values(jobs).map((load) => load()))).find(
      (each) => each?.name === name,
    )!
    return { outcome: { state: 'done', output: await job.run(input, report) } }
  } catch (error) {
    return { outcome: { state: 'failed', error: describeError(error) } }
  }
}

onTemporaryPath((temporary) => send({ temporary }))
process.once('disconnect', () => process.exit(1))
process.once('message', (order: JobOrder) => {
  void outcomeOf(order).then((message) => send(message, () => process.exit(0)))
})
