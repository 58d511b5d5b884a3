import { createHash } from 'node:crypto'
import { createWriteStream, existsSync, mkdirSync, readdirSync } from 'node:fs'
import { copyFile, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import type { ReadableStream } from 'node:stream/web'
import { TRPC_ERROR_CODES_BY_KEY } from '@trpc/server/rpc'
import { getMimeType } from 'hono/utils/mime'
import { homeFolder } from '../../core/preferences'
import { getOrCreate } from '../../engine/collections'
import type { Localized } from '../../engine/user-error'
import { describeError } from '../../formats/describe-error'
import { packageFile } from '../../formats/package-files'
import { withTemporaryFolder, writeAtomically } from '../../formats/temporary-files'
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
 * in a folder named after its contents, so that two files of one name are both kept.
 */
export async function keepDroppedFile(name: string, body: Request['body']): Promise<string> {
  const safeName = name.replace(/[\p{Cc}\\/:*?"<>|]|^\.*$/gu, '_')
  const bytes = body ? Readable.fromWeb(body as ReadableStream) : Readable.from([])
  return withTemporaryFolder(async (temporary) => {
    const [hash, upload] = [createHash('sha256'), join(temporary, 'upload')]
    await pipeline(
      bytes.on('data', (piece: Buffer) => hash.update(piece)),
      createWriteStream(upload),
    )
    const folder = join(homeFolder('dropped'), hash.digest('hex').slice(0, 16))
    const path = join(folder, safeName)
    mkdirSync(folder, { recursive: true })
    if (!existsSync(path)) await writeAtomically(path, (draft) => copyFile(upload, draft))
    return path
  })
}

/** Files are passed by path or dropped, so the largest call is a chart's picture or some pasted text. */
const MAX_CALL_MB = 32

/** Nothing if the body is too large. The rest of it is then thrown away as it comes. */
async function readCall({ body }: Request): Promise<string | undefined> {
  if (!body) return ''
  const limit = MAX_CALL_MB * 2 ** 20
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of (body as ReadableStream<Uint8Array>).values({ preventCancel: true })) {
    size += chunk.length
    if (size > limit) break
    chunks.push(chunk)
  }
  if (size <= limit) return Buffer.concat(chunks).toString()
  body.pipeTo(new WritableStream()).catch(() => {})
  return undefined
}

/** In the shape of the API's own errors, so that a window shows the words. */
function refuseLargeCall(): Response {
  const words = {
    en: `the request is larger than ${MAX_CALL_MB} MB; add that much text as a file`,
    ja: `要求が ${MAX_CALL_MB} MB を超えています。大きなテキストはファイルとして追加してください`,
  }
  const error = { code: TRPC_ERROR_CODES_BY_KEY.PAYLOAD_TOO_LARGE, message: words.en, data: { words } }
  return Response.json({ error }, { status: 413 })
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
  /** The titles of the jobs that `stop` would end. */
  runningJobs: () => Promise<Localized[]>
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
    for (const thread of [threads.read, threads.write]) await thread.remote.release(path)
  }

  async function isLost(projectPath: string): Promise<boolean> {
    const { body } = await threads.write.remote.call('jobs.watch', '{"seen":""}', projectPath)
    return 'loss' in (JSON.parse(body) as { result: { data: object } }).result.data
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
    const input = await readCall(request)
    if (input === undefined) return refuseLargeCall()
    const projectPath = header('x-project')
    // Opening it again is how a window lets go of a file that has gone, and takes the one that is there now.
    if (procedure === 'projects.open' && projectPath && (await isLost(projectPath)))
      await release(projectPath)
    const { remote } = threads[thread as keyof typeof threads]
    const { status, body } = await holding(projectPath, remote.call(procedure, input, projectPath))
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
    async runningJobs() {
      const { body } = await threads.write.remote.call('jobs.titles', '')
      return (JSON.parse(body) as { result: { data: Localized[] } }).result.data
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
