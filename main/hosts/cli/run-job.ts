import type { Job, Progress } from '../../core/job'

const REDRAW_MS = 200
const CLEAR_LINE = '\r\x1b[K'

/** Runs a job in this process. A terminal shows its progress on one line of stderr. */
export async function runJob<Input, Output>(job: Job<Input, Output>, input: Input): Promise<Output> {
  if (!process.stderr.isTTY) return job.run(input, () => {})
  let drawnAt = performance.now()
  const draw = ({ stage, fraction }: Progress) => {
    if (performance.now() - drawnAt < REDRAW_MS) return
    drawnAt = performance.now()
    const percent = fraction === undefined ? '' : ` ${Math.floor(fraction * 100)}%`
    process.stderr.write(`${CLEAR_LINE}${stage.en}${percent}`)
  }
  try {
    return await job.run(input, draw)
  } finally {
    process.stderr.write(CLEAR_LINE)
  }
}
