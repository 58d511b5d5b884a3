// Pools of threads. tinypool is loaded on first use, as most commands start none.
import { availableParallelism } from 'node:os'
import type { Transferable } from 'node:worker_threads'
import type { Tinypool } from 'tinypool'
import { type Localized, UserError } from '../engine/user-error'
import { packageFile } from '../formats/package-files'

/** The built form of the source file `NAME.worker.ts`. */
export const workerFile = (name: string) => packageFile(`out/main/${name}.worker.js`)

/** A thrown UserError would arrive as a plain Error, without its Japanese. */
type Outcome<Result> = { result: Result } | { fault: Localized }

async function startPool(workerData: unknown, size: number): Promise<Tinypool> {
  const { Tinypool } = await import('tinypool')
  const pool = new Tinypool({
    workerData,
    minThreads: size,
    maxThreads: size,
    // Tasks wait at the threads, which so stay busy while this one is.
    concurrentTasksPerWorker: Infinity,
    // With atomics a thread would finish all its waiting tasks before it answered the first.
    useAtomics: false,
  })
  // tinypool fails the tasks of a thread that throws, but would wait for ever for one that exits.
  for (const thread of pool.threads) {
    thread.once('exit', () => {
      if (pool.threads.includes(thread)) thread.emit('error', new Error('a thread stopped unexpectedly'))
    })
  }
  // A thread that fails with no task is replaced, and nothing is lost.
  return pool.on('error', () => {})
}

/** Threads of `NAME.worker.ts`, whose default export comes from `serveTasks`. Always `close` it. */
export class WorkerPool<Task, Result> {
  private pool?: Promise<Tinypool>

  constructor(
    private readonly name: string,
    private readonly setup?: unknown,
    readonly size = availableParallelism(),
  ) {}

  async run(task: Task): Promise<Result> {
    const pool = await (this.pool ??= startPool(this.setup, this.size))
    // Named here, the file is loaded only by threads that get a task, and a failure to load fails that task.
    const outcome = (await pool.run(task, { filename: workerFile(this.name) })) as Outcome<Result>
    if ('fault' in outcome) throw new UserError(outcome.fault.en, outcome.fault.ja)
    return outcome.result
  }

  /** The results in the order of the tasks, with only a few held at a time. */
  async *map(tasks: AsyncIterable<Task> | Iterable<Task>): AsyncGenerator<Result> {
    const running: Promise<Result>[] = []
    for await (const task of tasks) {
      const result = this.run(task)
      // A failure is thrown when its turn comes; until then it must not count as unhandled.
      result.catch(() => {})
      if (running.push(result) > 3 * this.size) yield await running.shift()!
    }
    for (const result of running) yield await result
  }

  async close(): Promise<void> {
    await (await this.pool)?.destroy()
  }
}

type Work<Task, Result> = (task: Task) => Result | Promise<Result>

/** `prepare` runs once in each thread, with its pool's setup. `transfersOf` names buffers to hand over without a copy. */
export function serveTasks<Setup, Task, Result>(
  prepare: (setup: Setup) => Work<Task, Result> | Promise<Work<Task, Result>>,
  transfersOf: (result: Result) => Transferable[] = () => [],
) {
  const loading = import('tinypool')
  let work: ReturnType<typeof prepare> | undefined
  return async (task: Task) => {
    const { Tinypool } = await loading
    try {
      const result = await (await (work ??= prepare(Tinypool.workerData as Setup)))(task)
      const movable = {
        [Tinypool.valueSymbol]: { result },
        [Tinypool.transferableSymbol]: transfersOf(result),
      }
      // Its types do not tell the two symbols from any other.
      return Tinypool.move(movable as never)
    } catch (error) {
      if (!(error instanceof UserError)) throw error
      return { fault: { en: error.message, ja: error.ja } }
    }
  }
}
