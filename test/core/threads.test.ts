import { expect, test, vi } from 'vitest'
import { WorkerPool } from '../../main/core/threads'
import { ApiThread } from '../../main/hosts/api/thread'
import { scratch } from '../support/vitest'

const sources = vi.hoisted(() => ({ folder: '' }))
vi.mock('../../main/formats/package-files', () => ({
  packageFile: (path: string) => `${sources.folder}/${path}`,
}))

/** Stands in for the built form of `NAME.worker.ts`. */
function writeWorker(name: string, source: string): void {
  const folder = scratch()
  folder.write('package.json', '{"type":"module"}')
  folder.write(`out/main/${name}.worker.js`, source)
  sources.folder = folder.root
}

test.each([
  ['exits', 'export default () => process.exit(0)', 'stopped unexpectedly'],
  ['cannot be loaded', 'throw new Error("broken at once")', 'broken at once'],
])('the tasks of a thread that %s fail, and its pool still closes', async (_, source, message) => {
  writeWorker('failing', source)
  const pool = new WorkerPool('failing', undefined, 2)
  await expect(pool.map([1, 2, 3]).next()).rejects.toThrow(message)
  await pool.close()
})

test('a call fails when the API thread exits, and the next one starts another thread', async () => {
  writeWorker(
    'api',
    `import { parentPort } from 'node:worker_threads'
     import { createBirpc } from '${import.meta.resolve('birpc')}'
     const functions = { call: (body) => ({ body }), release: () => process.exit(0), stop() {} }
     createBirpc(functions, { post: (data) => parentPort.postMessage(data), on: (listen) => parentPort.on('message', listen) })`,
  )
  const thread = new ApiThread()
  await expect(thread.remote.release('p.mekiki')).rejects.toThrow('stopped unexpectedly')
  expect(await thread.remote.call('again', '')).toEqual({ body: 'again' })
  await thread.stop()
})
