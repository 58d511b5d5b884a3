// The built main and preload bundles, against a fake Electron.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { runInNewContext } from 'node:vm'
import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { mekikiJson } from '../../support/cli'
import { scratchFolder } from '../../support/scratch'
import { fakeElectron } from './fake-electron'

const fake = fakeElectron()
const { electron, state } = fake
const folder = scratchFolder()
const project = folder.path('論文 100%.mekiki')
const projectOf = (window) => new URL(window.url).searchParams.get('project')
const menuItem = (label: string) =>
  state.menu.flatMap((menu) => menu.submenu ?? []).find((item) => item.label === label)

async function call(path: string, input?: unknown) {
  const headers = { 'x-project': encodeURIComponent(project) }
  const response = await fake.fetch(`app://mekiki/${path}`, {
    method: 'POST',
    headers,
    body: JSON.stringify(input),
  })
  return (await response.json()).result.data
}

beforeAll(async () => {
  mekikiJson(['demo', project])
  vi.doMock('electron', () => electron)
  const main = '../../out/main/index.js'
  await import(main)
  electron.app.emit('open-file', { preventDefault() {} }, project)
  await fake.start()
  // A sandboxed preload can require nothing else.
  const require = (name: string) => (name === 'electron' ? electron : expect.unreachable(`required ${name}`))
  runInNewContext(readFileSync('out/preload/index.cjs', 'utf8'), { require, exports: {} })
})
afterAll(folder.remove)

test('opens one sandboxed window, on the project that was opened before the app was ready', () => {
  expect(state.windows.map(projectOf)).toEqual([project])
  const { webPreferences, icon, windowStatePersistence } = state.windows[0].options
  expect(webPreferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false })
  expect([existsSync(webPreferences.preload), existsSync(icon), windowStatePersistence]).toEqual([
    true,
    true,
    true,
  ])
  expect(state.schemes[0].privileges).toEqual({
    standard: true,
    secure: true,
    supportFetchAPI: true,
    codeCache: true,
    stream: true,
  })
})

test('serves the page, its scripts and the API on its own scheme', async () => {
  const page = await fake.fetch(state.windows[0].url)
  expect(page.headers.get('content-security-policy')).toContain("default-src 'self'")
  const [, script] = /src="(.+?)"/.exec(await page.text())
  const loaded = await fake.fetch(new URL(script, 'app://mekiki/').href)
  expect(loaded.headers.get('content-type')).toContain('javascript')
  expect((await fake.fetch('app://elsewhere/')).status).toBe(404)

  const { item } = await call('write/review.open', { queue: 'learn' })
  await call('write/review.answer', {
    queue: 'learn',
    replies: [{ kind: item.kind, key: item.key, verdict: 'no' }],
  })
  expect(await call('read/evaluation.scores', {})).toMatchObject({ items: 1 })
})

test('lets no other page, request or permission in', () => {
  const [window] = state.windows
  const navigating = (url: string) => {
    const event = { url, preventDefault: vi.fn() }
    window.webContents.emit('will-navigate', event)
    return event.preventDefault.mock.calls.length === 0
  }
  expect(['app://mekiki/#judge', 'app://mekiki.example/', 'file:///tmp/a.html'].map(navigating)).toEqual([
    true,
    false,
    false,
  ])
  expect(window.openHandler({ url: 'https://example.com/' })).toEqual({ action: 'deny' })

  const { setPermissionCheckHandler, webRequest, setSpellCheckerLanguages } = electron.session.defaultSession
  const isAllowed = (permission: string) => setPermissionCheckHandler.mock.calls[0][0](null, permission)
  expect(['clipboard-sanitized-write', 'media', 'clipboard-read'].map(isAllowed)).toEqual([
    true,
    false,
    false,
  ])
  const answer = vi.fn()
  webRequest.onBeforeRequest.mock.calls[0][1]({ url: 'https://example.com/' }, answer)
  expect(answer).toHaveBeenCalledWith({ cancel: true })
  expect(setSpellCheckerLanguages).toHaveBeenCalledWith([])
})

test('shows native dialogs to the workbench and to nothing else', async () => {
  const { desktop } = state.exposed
  electron.dialog.showSaveDialog.mockResolvedValue({ canceled: false, filePath: folder.path('answers') })
  expect(await desktop.chooseFiles({ mode: 'save', title: '', extensions: ['csv'] })).toEqual([
    folder.path('answers.csv'),
  ])
  electron.dialog.showOpenDialog.mockResolvedValue({ canceled: false, filePaths: ['/a.txt', '/b.txt'] })
  expect(await desktop.chooseFiles({ mode: 'files', title: '' })).toEqual(['/a.txt', '/b.txt'])
  expect(desktop.pathOf(new File([], 'c.txt'))).toBe('/dropped/c.txt')
  await expect(fake.invoke('https://example.com/', 'choose-files', { mode: 'file' })).rejects.toThrow(
    'refused',
  )
})

test('the menu reaches the page, and follows the language and the recent projects', async () => {
  const listener = vi.fn()
  state.exposed.desktop.onMenuCommand(listener)
  menuItem('Open Project…').click()
  expect(listener.mock.calls).toEqual([['open']])

  await call('write/projects.open')
  await call('write/preferences.change', { language: 'ja' })
  await vi.waitUntil(() => menuItem('最近のプロジェクト'), { timeout: 30_000 })
  expect(menuItem('最近のプロジェクト').submenu.map((item) => item.label)).toEqual([project])
})

test('a second start brings up the window of its project, or opens one', async () => {
  electron.app.emit('second-instance', {}, ['mekiki', '論文 100%.mekiki', '--flag'], folder.root)
  expect(state.windows[0].focus).toHaveBeenCalled()
  electron.app.emit('second-instance', {}, ['mekiki', '--flag', 'other.mekiki'], folder.root)
  state.windows[0].openHandler({ url: `${state.windows[0].url}#evaluate` })
  await vi.waitUntil(() => state.windows.length === 3)
  expect(state.windows.map(projectOf)).toEqual([project, folder.path('other.mekiki'), project])
})

test('quitting closes the project to a single file', async () => {
  electron.app.emit('will-quit', { preventDefault() {} })
  await vi.waitUntil(() => electron.app.exit.mock.calls.length > 0, { timeout: 30_000 })
  expect(readdirSync(folder.root)).toEqual(['論文 100%.mekiki'])
})
