import { once } from 'node:events'
import { readdirSync, readFileSync, statSync, symlinkSync, unlinkSync } from 'node:fs'
import { request } from 'node:http'
import { basename, dirname, join } from 'node:path'
import { json } from 'node:stream/consumers'
import { finished } from 'node:stream/promises'
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { mekiki, mekikiJson } from '../support/cli'
import { scratchFolder } from '../support/scratch'
import { serveProject } from '../support/server'

const folder = scratchFolder()
const project = folder.path('served.mekiki')
let server, url

beforeAll(async () => {
  server = await serveProject(project)
  url = new URL(server.url)
})
afterAll(async () => {
  await server.stop()
  folder.remove()
})

/** Not `fetch`, which tidies the path and will not send another Host. */
const statusOf = (path: string, headers = {}, method = 'GET') =>
  new Promise((resolve, reject) => {
    request({ host: url.hostname, port: url.port, path, headers, method }, (response) =>
      resolve(response.resume().statusCode),
    )
      .on('error', reject)
      .end()
  })

test('serves the workbench on loopback to whoever has the token', async () => {
  expect(url.hostname).toBe('127.0.0.1')
  expect(await statusOf(url.pathname, { origin: url.origin })).toBe(200)
})

test('refuses a request without the token', async () => {
  const wrong = url.pathname.replace(/[^/]/g, 'a')
  for (const path of ['/', '/index.html', wrong, url.pathname.slice(0, -2)])
    expect(await statusOf(path)).toBe(403)
  expect(await statusOf('/read/projects.recent', {}, 'POST')).toBe(403)
})

test.each([
  { host: 'example.com' },
  { origin: 'https://example.com' },
  { origin: 'http://127.0.0.1:1' },
  { origin: 'null' },
])('refuses a request with %o', async (headers) => {
  expect(await statusOf(url.pathname, headers)).toBe(403)
  expect(await statusOf(`${url.pathname}read/projects.recent`, headers, 'POST')).toBe(403)
})

test.each([
  '../../package.json',
  '..%2f..%2fpackage.json',
  'assets/%2e%2e/%2e%2e/main/cli.js',
  '..\\main\\cli.js',
  'licenses.md',
])('serves no file outside the interface: %s', async (path) =>
  expect([400, 403, 404]).toContain(await statusOf(url.pathname + path)),
)

test('a dropped file keeps its name, stays in its folder, and replaces no other of that name', async () => {
  const headers = { 'x-file-name': encodeURIComponent('../本文.txt') }
  const drop = async (body) => (await fetch(new URL('drop', url), { method: 'POST', headers, body })).json()
  const paths = [await drop('本文'), await drop('別の本文'), await drop('本文')]
  expect(paths[0]).toBe(join(process.env.MEKIKI_HOME, 'dropped', basename(dirname(paths[0])), '.._本文.txt'))
  expect(paths.map((path) => readFileSync(path, 'utf8'))).toEqual(['本文', '別の本文', '本文'])
  expect(paths[2]).toBe(paths[0])
})

test.each([{ 'content-length': 128 << 20 }, {}])(
  'a huge call is refused before it is all sent: %o',
  async (headers) => {
    const call = request(new URL('read/projects.recent', url), { method: 'POST', headers })
    onTestFinished(() => void call.destroy())
    call.write(Buffer.alloc(33 << 20))
    const [response] = await once(call, 'response')
    expect(response.statusCode).toBe(413)
    expect(await json(response)).toMatchObject({ error: { message: expect.stringContaining('32 MB') } })
    // A sender that reads only once it has sent everything is not cut off.
    await finished(call.end(Buffer.alloc(95 << 20)))
  },
)

test('a dropped file may be larger than a call', async () => {
  const drop = { method: 'POST', headers: { 'x-file-name': 'large.txt' }, body: Buffer.alloc(33 << 20) }
  expect(statSync(await (await fetch(new URL('drop', url), drop)).json()).size).toBe(33 << 20)
})

test('a project opens though the preferences cannot be saved', async () => {
  const file = join(process.env.MEKIKI_HOME, 'preferences.json')
  symlinkSync('nowhere/preferences.json', file)
  onTestFinished(() => unlinkSync(file))
  expect(await server.mutate('projects.open')).toMatchObject({ path: project })
})

test('a port in use gets a clear message', () => {
  expect(mekiki(['serve', project, '--port', url.port])).toMatchObject({
    status: 1,
    stderr: 'mekiki: that port is in use\n',
  })
})

test('the workbench sees what the command line adds, and lets go of a project that no window shows', async () => {
  await server.mutate('projects.open')
  const seen = JSON.stringify(await server.mutate('jobs.watch', { seen: '' }))
  const change = server.mutate('jobs.watch', { seen })
  mekikiJson(
    ['judgments', 'add', project, '-', '--annotator', 'A'],
    'n,c,v,form,verdict\n影響,を,与える,する,yes\n',
  )
  await change
  expect(await server.query('answers.counts')).toMatchObject([{ kind: 'paraphrase', answers: 1 }])
  await vi.waitFor(() => expect(readdirSync(folder.root)).toEqual(['served.mekiki']), { timeout: 30_000 })
})
