// The built main and preload bundles, against a fake Electron.
import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { mekikiJson } from '../../support/cli'
import { scratchFolder } from '../../support/scratch'
import { fakeElectron } from './fake-electron'

const fake = fakeElectron()
const { electron, state, menuItem } = fake
const { showMessageBox } = electron.dialog
const folder = scratchFolder()
const project = folder.path('論文 100%.mekiki')
const other = folder.path('other.mekiki')
const projectOf = (window) => new URL(window.url).searchParams.get('project')
const shownProjects = () => state.windows.map(projectOf)
const allLoaded = () => vi.waitUntil(() => state.windows.every((window) => window.url), 30_000)
const bridgeOf = (window) => window.renderer.exposed.desktop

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
  await fake.start(project, other)
})
afterAll(folder.remove)

test('opens a sandboxed window for each project that was opened before the app was ready', () => {
  expect(shownProjects()).toEqual([project, other])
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
    answers: [{ kind: item.kind, key: item.key, verdict: 'no' }],
  })
  expect(await call('read/lightVerbs.evaluation.scores', {})).toMatchObject({ items: 1 })
})

test('lets no other page, request or permission in', () => {
  const [window] = state.windows
  expect(
    ['app://mekiki/#judge', 'app://mekiki.example/', 'file:///tmp/a.html'].map(window.mayNavigate),
  ).toEqual([true, false, false])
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

test('a dialog starts beside the project, and then where the last file was chosen', async () => {
  const { chooseFiles } = bridgeOf(state.windows[0])
  const { showOpenDialog } = electron.dialog
  const filePaths = [folder.write('texts/a.txt', ''), folder.write('texts/b.txt', '')]
  showOpenDialog.mockResolvedValue({ canceled: false, filePaths })
  expect(await chooseFiles({ mode: 'files', title: 'Add files' })).toEqual(filePaths)
  await chooseFiles({ mode: 'folder', title: 'Add a folder' })
  expect(showOpenDialog.mock.calls.map(([, options]) => options)).toMatchObject([
    { defaultPath: folder.root, message: 'Add files' },
    { defaultPath: folder.path('texts'), message: 'Add a folder' },
  ])
})

test('a save dialog adds the extension, and asks again if a file has that name', async () => {
  const { showSaveDialog } = electron.dialog
  const taken = folder.write('texts/taken.csv', '')
  for (const name of ['texts/taken', 'texts/free'])
    showSaveDialog.mockResolvedValueOnce({ canceled: false, filePath: folder.path(name) })
  const request = { mode: 'save', title: '', name: 'answers.csv', extensions: ['csv'] }
  expect(await bridgeOf(state.windows[0]).chooseFiles(request)).toEqual([folder.path('texts/free.csv')])
  expect(showSaveDialog.mock.lastCall[1].defaultPath).toBe(taken)
})

test('shows no dialog to another page', async () => {
  const event = { sender: state.windows[0].webContents, senderFrame: { url: 'https://example.com/' } }
  await expect(state.handlers.get('choose-files')(event, { mode: 'file' })).rejects.toThrow('refused')
})

test('on macOS the app outlives its windows, and a command opens one to run in', async () => {
  const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('darwin')
  for (const window of state.windows) window.close()
  await vi.waitUntil(() => state.windows.length === 0)
  platform.mockRestore()
  menuItem('Close Project').click()
  expect(state.windows).toEqual([])

  menuItem('New Project…').click()
  await allLoaded()
  const listener = vi.fn()
  bridgeOf(state.windows[0]).onMenuCommand(listener)
  menuItem('Open Project…').click()
  expect(listener.mock.calls).toEqual([['new'], ['open']])
})

test('no two items of the menu have the same key', () => {
  const keys = state.menu
    .flatMap((menu) => menu.submenu ?? [])
    .flatMap(({ accelerator }) => accelerator ?? [])
  expect(keys).toContain('CmdOrCtrl+Shift+N')
  expect([...new Set(keys)]).toEqual(keys)
})

test('two projects opened together take the welcome window and a new one, each once', async () => {
  const argv = ['mekiki', '論文 100%.mekiki', '--flag', pathToFileURL(other).href, project]
  electron.app.emit('second-instance', {}, argv, folder.root)
  await allLoaded()
  await expect.poll(shownProjects).toEqual([project, other])
  electron.app.emit('second-instance', {}, ['mekiki', 'other.mekiki'], folder.root)
  expect(state.windows[1].focus).toHaveBeenCalledOnce()
})

test('the menu gives the version, and follows the language and the recent projects', async () => {
  expect(electron.app.setAboutPanelOptions.mock.lastCall[0]).toMatchObject({ applicationVersion: '1.2.3' })
  await call('write/projects.open')
  await call('write/preferences.change', { language: 'ja' })
  await vi.waitUntil(() => menuItem('最近のプロジェクト'), { timeout: 30_000 })
  expect(menuItem('最近のプロジェクト').submenu.map((item) => item.label)).toEqual([project])
})

test('closing the last window during a job asks first, and the job goes on', async () => {
  // Reading a pipe that no one writes to, the job never ends.
  execFileSync('mkfifo', [folder.path('texts/endless.txt')])
  await call('write/corpus.add', { files: [folder.path('texts/endless.txt')] })
  showMessageBox.mockResolvedValue({ response: 0 })
  state.windows[1].close()
  await vi.waitUntil(() => state.windows.length === 1)
  expect(showMessageBox).not.toHaveBeenCalled()

  state.windows[0].close()
  state.windows[0].close()
  await vi.waitUntil(() => showMessageBox.mock.calls.length > 0, 30_000)
  expect(await call('write/jobs.titles')).toHaveLength(1)
  expect(showMessageBox.mock.calls).toMatchObject([[{}, { detail: 'テキストの追加', cancelId: 0 }]])
  expect([shownProjects(), state.hasExited]).toEqual([[project], false])
})

test('quitting during a job asks too, and then closes the project to a single file', async () => {
  showMessageBox.mockClear().mockResolvedValue({ response: 1 })
  electron.app.quit()
  await vi.waitUntil(() => state.hasExited, 30_000)
  expect(showMessageBox).toHaveBeenCalledOnce()
  expect(readdirSync(folder.root).sort()).toEqual(['texts', '論文 100%.mekiki'])
})
