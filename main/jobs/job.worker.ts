// The child process that runs one job for the windows.
import { basename } from 'node:path'
import { describeError } from '../formats/describe-error'
import { onTemporaryPath } from '../formats/temporary-files'
import type { Job, Progress } from './job'
import type { JobMessage, JobOrder } from './runner'

const REPORT_EVERY_MS = 100
const jobs = import.meta.glob<Job<unknown, unknown>>('./**/*.job.ts', { import: 'default' })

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
    const file = Object.keys(jobs).find((each) => basename(each) === `${name}.job.ts`)
    if (!file) throw new Error(`there is no ${name}.job.ts`)
    const job = await jobs[file]!()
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
