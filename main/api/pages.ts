import { readdirSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { getMimeType } from 'hono/utils/mime'
import { packageFile } from '../formats/package-files'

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
