import { availableParallelism } from 'node:os'
import { WorkerPool } from '../../../core/threads'
import {
  type CountMatrix,
  Plsi,
  type PlsiSettings,
  type Step,
  stepRunner,
} from '../../../engine/similarity/plsi'
import { loadWasm } from '../../../formats/package-files'

/** A thread with fewer cells than this costs more to start than it saves. */
const CELLS_A_THREAD = 20_000
/** Each thread sums into a verb table of its own. Together they stay within this. */
const THREAD_TABLE_BYTES = 800e6

export interface FitOptions extends Omit<PlsiSettings, 'parts'> {
  iterations: number
  onStep?: (stepsDone: number) => void
}

function threadsFor({ indices, columns }: CountMatrix, classes: number): number {
  const useful = Math.min(indices.length / CELLS_A_THREAD, THREAD_TABLE_BYTES / (4 * classes * columns))
  return Math.max(1, Math.min(availableParallelism(), Math.floor(useful)))
}

/** Runs EM on every core. `verbRows` holds n(v,z); `logLikelihood` is as it stood before the last step. */
export async function fitPlsi(matrix: CountMatrix, { iterations, onStep, ...settings }: FitOptions) {
  const parts = threadsFor(matrix, settings.classes)
  const plsi = new Plsi(matrix, { ...settings, parts }, loadWasm('plsi'))
  const pool = new WorkerPool<Step, number>('plsi', plsi.workspace, parts)
  const runStep = parts > 1 ? (step: Step) => pool.run(step) : stepRunner(plsi.workspace)
  const run = (steps: Step[]) => Promise.all(steps.map(async (step) => runStep(step)))
  try {
    await plsi.start(run)
    let logLikelihood = Number.NaN
    for (let step = 1; step <= iterations; step++) {
      logLikelihood = await plsi.iterate(run)
      onStep?.(step)
    }
    return { verbRows: plsi.verbRows, logLikelihood }
  } finally {
    await pool.close()
  }
}
