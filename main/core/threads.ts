import { availableParallelism } from 'node:os'
import { parentPort, type Transferable, Worker } from 'node:worker_threads'
import { packageFile } from '../formats/package-files'

/** The built form of the source file `NAME.worker.ts`. */
export const workerFile = (name: string) => packageFile(`out/main/${name}.worker.js`)

export const startWorker = (name: string, workerData?: unknown) =>
  new Worker(workerFile(name), { workerData })

interface Member<Result> {
  worker: Worker
  /** A worker answers in the order it was asked. */
  waiting: { resolve: (result: Result) => void; reject: (error: unknown) => void }[]
}

/** Threads of `NAME.worker.ts`, which calls `serveTasks`. They start as they are needed. Always `close` it. */
export class WorkerPool<Task, Result> {
  private readonly members: Member<Result>[] = []

  constructor(
    private readonly name: string,
    private readonly workerData?: unknown,
    readonly size = availableParallelism(),
  ) {}

  run(task: Task): Promise<Result> {
    const { worker, waiting } = this.leastBusy()
    worker.postMessage(task)
    return new Promise((resolve, reject) => waiting.push({ resolve, reject }))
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
    await Promise.all(this.members.map(({ worker }) => worker.terminate()))
  }

  private leastBusy(): Member<Result> {
    const [member] = this.members.toSorted((a, b) => a.waiting.length - b.waiting.length)
    return member && (member.waiting.length === 0 || this.members.length === this.size)
      ? member
      : this.start()
  }

  private start(): Member<Result> {
    const member: Member<Result> = { worker: startWorker(this.name, this.workerData), waiting: [] }
    member.worker.on('message', (result: Result) => member.waiting.shift()!.resolve(result))
    member.worker.on('error', (error) => {
      this.members.splice(this.members.indexOf(member), 1)
      for (const { reject } of member.waiting) reject(error)
    })
    this.members.push(member)
    return member
  }
}

/** In a worker: answers each task of its pool. `transfersOf` names buffers to hand over without a copy. */
export function serveTasks<Task, Result>(
  work: (task: Task) => Result,
  transfersOf: (result: Result) => Transferable[] = () => [],
): void {
  parentPort!.on('message', (task: Task) => {
    const result = work(task)
    parentPort!.postMessage(result, transfersOf(result))
  })
}
