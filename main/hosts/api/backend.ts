import { createWriteStream, readdirSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import type { ReadableStream } from 'node:stream/web'
import { getMimeType } from 'hono/utils/mime'
import { homeFolder } from '../../core/preferences'
import { getOrCreate } from '../../engine/collections'
import { describeError } from '../../formats/describe-error'
import { packageFile } from '../../formats/package-files'
import { removePath, writeAtomically } from '../../formats/temporary-files'
import { ApiThread } from './thread'

/** The built interface. Only names on this list are served, so no URL can reach another file. */
export function servePages(): (name: string) => Promise<Response> {
  const assets = readdirSync(packageFile('out/renderer/assets')).map((name) => `assets/${name}`)
  const served = new Set(['index.html', ...assets])
  return async (name) => {
    if (!served.has(name)) return new Response('Not found', { status: 404 })
    const headers = {
      'content-type': getMimeType(name) ?? 'application/octet-stream',
      // An asset's name holds a hash of its contents.
      'cache-control': name === 'index.html' ? 'no-store' : 'max-age=31536000, immutable',
    }
    return new Response(await readFile(packageFile(`out/renderer/${name}`)), { headers })
  }
}

/**
 * A browser gives a dropped file's bytes but not its path. The copy is kept, as a corpus may be rescanned,
 * and under the same path each time, so that an edited file is known for a new version of the old one.
 */
export async function keepDroppedFile(name: string, body: Request['body']): Promise<string> {
  const safeName = name.replace(/[\p{Cc}\\/:*?"<>|]|^\.*$/gu, '_')
  const path = join(homeFolder('dropped'), safeName)
  const bytes = body ? Readable.fromWeb(body as ReadableStream) : Readable.from([])
  removePath(path)
  await writeAtomically(path, (draft) => pipeline(bytes, createWriteStream(draft)))
  return path
}

/** A window always has a call waiting, so a project with none for this long is in no window. */
const RELEASE_AFTER_MS = 1500

const SECURITY_HEADERS = {
  'content-security-policy': [
    "default-src 'self'",
    // Mantine and Plot write styles inline; a chart becomes a PNG by way of a data URL.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; '),
  'x-content-type-options': 'nosniff',
  // In a browser the page's URL holds the secret token.
  'referrer-policy': 'same-origin',
}

interface Usage {
  calls: number
  timer?: NodeJS.Timeout
}

export interface Backend {
  /** `root` is the path that the workbench is mounted at. */
  handle: (request: Request, root?: string) => Promise<Response>
  /** Ends the jobs and closes every project, which leaves each a single file. */
  stop: () => Promise<void>
}

/** The whole workbench as one handler, which Electron and the loopback server both mount. */
export function startBackend(): Backend {
  const threads = { read: new ApiThread(), write: new ApiThread() }
  const page = servePages()
  const usage = new Map<string, Usage>()

  async function release(path: string): Promise<void> {
    // One after the other: the last connection to close removes the write-ahead log.
    for (const thread of [threads.read, threads.write]) await thread.send({ release: path })
  }

  async function holding<Result>(path: string | undefined, work: Promise<Result>): Promise<Result> {
    if (path === undefined) return work
    const use = getOrCreate(usage, path, (): Usage => ({ calls: 0 }))
    clearTimeout(use.timer)
    use.calls++
    try {
      return await work
    } finally {
      if (--use.calls === 0) use.timer = setTimeout(() => void release(path), RELEASE_AFTER_MS).unref()
    }
  }

  async function route(request: Request, path: string): Promise<Response> {
    if (request.method === 'GET') return page(path || 'index.html')
    const header = (name: string) => decodeURIComponent(request.headers.get(name) ?? '') || undefined
    if (path === 'drop')
      return Response.json(await keepDroppedFile(header('x-file-name') ?? '', request.body))
    const [, thread, procedure] = /^(read|write)\/([\w.]+)$/.exec(path) ?? []
    if (request.method !== 'POST' || !procedure) return new Response('Not found', { status: 404 })
    const call = { procedure, body: await request.text(), projectPath: header('x-project') }
    const { status, body } = await holding(
      call.projectPath,
      threads[thread as keyof typeof threads].send({ call }),
    )
    return new Response(body, { status, headers: { 'content-type': 'application/json' } })
  }

  return {
    async handle(request, root = '/') {
      const response = await route(request, new URL(request.url).pathname.slice(root.length)).catch(
        (error: unknown) => Response.json(describeError(error), { status: 500 }),
      )
      for (const [name, value] of Object.entries(SECURITY_HEADERS)) response.headers.set(name, value)
      return response
    },
    async stop() {
      for (const { timer } of usage.values()) clearTimeout(timer)
      await threads.read.stop()
      await threads.write.stop()
    },
  }
}

/** What follows the workbench's own URL to open it on a project. */
export const projectQuery = (path: string | undefined) =>
  path === undefined ? '' : `?project=${encodeURIComponent(path)}`
