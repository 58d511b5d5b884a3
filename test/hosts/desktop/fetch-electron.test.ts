// The mirror and the proxy are this test's own, so nothing is downloaded.
import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { promisify } from 'node:util'
import { describe, expect, onTestFinished, test } from 'vitest'
import { electronPath } from '../../../main/hosts/cli/electron'
import { scratch } from '../../support/vitest'

async function refusingServer() {
  const tunnels = []
  const server = createServer((_request, response) => response.writeHead(404).end())
  server.on('connect', (request, socket) => {
    tunnels.push(request.url)
    socket.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n')
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  return { host: `127.0.0.1:${(server.address() as AddressInfo).port}`, tunnels }
}

async function complaintWith(settings: Record<string, string>) {
  const env = { ...settings, electron_config_cache: scratch().root }
  return (await promisify(execFile)(process.execPath, ['scripts/fetch-electron.js'], { env })).stderr
}

// Where the binary is installed, the script has nothing to fetch.
describe.skipIf(electronPath())('the download', () => {
  test.each(['HTTPS_PROXY', 'npm_config_https_proxy'])('heeds %s', async (name) => {
    const [mirror, proxy] = [await refusingServer(), await refusingServer()]
    const settings = { ELECTRON_MIRROR: `https://${mirror.host}/`, [name]: `http://${proxy.host}` }
    expect(await complaintWith(settings)).toMatch(/could not be fetched: .*407/)
    expect(proxy.tunnels).toEqual([mirror.host])
  })

  test('gives the cause of a failure', async () => {
    const { host } = await refusingServer()
    expect(await complaintWith({ ELECTRON_MIRROR: `http://${host}/` })).toMatch(/could not be fetched: .*404/)
  })
})
