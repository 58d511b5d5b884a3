import { Worker } from 'node:worker_threads'
import { type BirpcReturn, createBirpc } from 'birpc'
import { workerFile } from '../../core/threads'
import type { ThreadFunctions } from './api.worker'

/** Runs the API off the main thread, where a slow query or a wait for a lock would freeze every window. */
export class ApiThread {
  private running: { worker: Worker; remote: BirpcReturn<ThreadFunctions> } | undefined = this.start()

  /** If the thread has ended, this starts another. */
  get remote() {
    return (this.running ??= this.start()).remote
  }

  async stop(): Promise<void> {
    await this.running?.remote.stop()
    await this.running?.worker.removeAllListeners('exit').terminate()
  }

  private start() {
    const worker = new Worker(workerFile('api'))
    const remote = createBirpc<ThreadFunctions>(
      {},
      { post: (data) => worker.postMessage(data), on: (listen) => worker.on('message', listen), timeout: -1 },
    )
    let cause = new Error('a thread stopped unexpectedly')
    worker.on('error', (error) => (cause = error))
    worker.on('exit', () => {
      this.running = undefined
      remote.$close(cause)
    })
    return { worker, remote }
  }
}
