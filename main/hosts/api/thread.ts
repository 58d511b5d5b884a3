import { Worker } from 'node:worker_threads'
import { workerFile } from '../../core/threads'

export interface ApiCall {
  procedure: string
  body: string
  projectPath: string | undefined
}

export interface ApiAnswer {
  status: number
  body: string
}

export type ApiOrder = { call: ApiCall } | { release: string } | { stop: true }

interface Waiting {
  resolve: (answer: ApiAnswer) => void
  reject: (error: Error) => void
}

/** Runs the API off the main thread, where a slow query or a wait for a lock would freeze every window. */
export class ApiThread {
  private worker: Worker | undefined = this.start()
  private readonly waiting = new Map<number, Waiting>()
  private nextId = 0

  send(order: ApiOrder): Promise<ApiAnswer> {
    const id = this.nextId++
    this.worker ??= this.start()
    this.worker.postMessage({ id, order })
    return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject }))
  }

  async stop(): Promise<void> {
    if (this.worker) await this.send({ stop: true })
    await this.worker?.terminate()
  }

  private start(): Worker {
    return new Worker(workerFile('api'))
      .on('message', ({ id, answer }: { id: number; answer: ApiAnswer }) => {
        this.waiting.get(id)?.resolve(answer)
        this.waiting.delete(id)
      })
      .on('error', (error) => {
        // The thread has ended; the next call starts another.
        this.worker = undefined
        for (const { reject } of this.waiting.values()) reject(error)
        this.waiting.clear()
      })
  }
}
