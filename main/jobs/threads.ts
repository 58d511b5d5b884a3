import { Worker } from 'node:worker_threads'
import { packageFile } from '../formats/package-files'

/** The built form of the source file `NAME.worker.ts`. */
export const workerFile = (name: string) => packageFile(`out/main/${name}.worker.js`)

export const startWorker = (name: string, workerData?: unknown) =>
  new Worker(workerFile(name), { workerData })
