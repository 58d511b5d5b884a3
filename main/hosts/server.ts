import { randomBytes, timingSafeEqual } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { getRequestListener } from '@hono/node-server'
import { startBackend } from './api/backend'

const HOST = '127.0.0.1'

export interface Server {
  url: string
  stop: () => Promise<void>
}

function startsWithSecret(path: string, secret: Buffer): boolean {
  const start = Buffer.from(path).subarray(0, secret.length)
  return start.length === secret.length && timingSafeEqual(start, secret)
}

/** The Host check stops DNS rebinding, and the Origin check stops other pages, local ones included. */
function isFromWorkbench({ headers }: Request, port: number): boolean {
  const host = headers.get('host')
  const origin = headers.get('origin')
  const isOurHost = host === `${HOST}:${port}` || host === `localhost:${port}`
  return isOurHost && (origin === null || origin === `http://${host}`)
}

/** Serves the workbench on loopback. The token is in the path: a cookie would go to every local port. */
export async function startServer(wantedPort: number): Promise<Server> {
  const root = `/${randomBytes(24).toString('base64url')}/`
  const secret = Buffer.from(root)
  const server = createServer().listen(wantedPort, HOST)
  await once(server, 'listening')
  const { port } = server.address() as AddressInfo

  const backend = startBackend()
  const listener = getRequestListener(
    (request) =>
      isFromWorkbench(request, port) && startsWithSecret(new URL(request.url).pathname, secret)
        ? backend.handle(request, root)
        : new Response('Forbidden. Open the URL that mekiki printed.', { status: 403 }),
    // Cutting off a request that is refused early would give its sender a broken pipe in place of the reason.
    { overrideGlobalObjects: false, autoCleanupIncoming: false },
  )
  server.on('request', (request, response) => void listener(request, response))
  // A dropped corpus may take longer to arrive than Node's limit allows.
  server.requestTimeout = 0

  return {
    url: `http://${HOST}:${port}${root}`,
    async stop() {
      server.close()
      server.closeAllConnections()
      await backend.stop()
    },
  }
}
