// The built main, preload and renderer bundles together: a fake Electron whose windows are pages in Chromium.
import { readFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { type Browser, chromium, expect as expectPage, type Page } from '@playwright/test'
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import { chromiumPath, launchOptions } from '../../support/chromium'
import { scratchFolder } from '../../support/scratch'
import { fakeElectron, type MainProcess } from './fake-electron'

/** Chromium has no `app:` scheme, so the pages get this origin, whose every request the test answers. */
const ORIGIN = 'https://mekiki.invalid'
const asAppUrl = (url: string) => url.replace(ORIGIN, 'app://mekiki')

/** What a preload script gets of Electron. A test gives a dropped file its path. */
const preloadScript = (source: string) => `{
  const messages = (window.ipcMessages = new EventTarget())
  const exports = {}
  const require = () => ({
    contextBridge: { exposeInMainWorld: (name, api) => (window[name] = api) },
    webUtils: { getPathForFile: (file) => file.pathOnDisk ?? '' },
    ipcRenderer: {
      invoke: (...values) => ipcInvoke(...values),
      on: (channel, listener) => messages.addEventListener(channel, ({ detail }) => listener({}, ...detail)),
    },
  })
  window.open = (url) => void askForWindow(url)
  ${source}
}`

let browser: Browser

async function openPage(main: MainProcess): Promise<Page> {
  const page = await browser.newPage({ locale: 'en-US' })
  await page.exposeFunction('ipcInvoke', main.invoke)
  await page.exposeFunction('askForWindow', (url: string) => main.openWindow(asAppUrl(url)))
  await page.addInitScript(preloadScript(main.preload))
  page.on('framenavigated', (frame) => main.commit(asAppUrl(frame.url())))
  await page.route('**', async (route, request) => {
    const response = await main.fetch(asAppUrl(request.url()), {
      method: request.method(),
      headers: request.headers(),
      body: request.postData(),
    })
    const body = Buffer.from(await response.arrayBuffer())
    await route.fulfill({ status: response.status, headers: Object.fromEntries(response.headers), body })
  })
  return page
}

const { electron, state, menuItem, start } = fakeElectron((main) => {
  const opening = openPage(main)
  const deliver = ([channel, ...detail]) =>
    window['ipcMessages'].dispatchEvent(new CustomEvent(channel, { detail }))
  return {
    opening,
    load: async (url) => (await opening).goto(url.replace('app://mekiki', ORIGIN)),
    send: (...message) => void opening.then((page) => page.evaluate(deliver, message)),
  }
})
const pageOf = (window: number): Promise<Page> => state.windows[window].renderer.opening
const expectText = (page: Page, text: string) =>
  expectPage(page.getByText(text)).toBeVisible({ timeout: 60_000 })

describe.runIf(chromiumPath || process.env.MEKIKI_REQUIRE_BROWSER)('in the desktop app', () => {
  const folder = scratchFolder()
  const { showOpenDialog, showSaveDialog } = electron.dialog
  let page: Page

  beforeAll(async () => {
    browser = await chromium.launch(launchOptions)
    await start()
    page = await pageOf(0)
  })
  afterAll(async () => {
    await browser.close()
    folder.remove()
  })

  test('the menu makes a project, and a native dialog adds a file to it', async () => {
    await expectText(page, 'Try the demo')
    showSaveDialog.mockResolvedValue({ canceled: false, filePath: folder.path('研究') })
    menuItem('New Project…').click()
    // The welcome screen has a button of the same name.
    await page.getByRole('navigation').getByRole('link', { name: 'Home' }).waitFor()
    await page.getByRole('button', { name: 'Paraphrase light-verb constructions' }).click()

    const filePaths = [folder.write('記事/円安.txt', '円安が物価に影響を与えた。')]
    showOpenDialog.mockResolvedValue({ canceled: false, filePaths })
    await page.getByRole('button', { name: 'Add files' }).click()
    await page.getByRole('button', { name: 'Add to the corpus' }).click()
    await expectText(page, 'Added 1 sentence from 1 file')
    expect(showOpenDialog.mock.lastCall[1].defaultPath).toBe(folder.root)
  })

  test('a dropped folder is read where it is', async () => {
    folder.write('新聞/朝刊.txt', '市が調査を行った。')
    const path = dirname(folder.write('新聞/夕刊.txt', '県が点検を行った。'))
    await page.evaluate((pathOnDisk) => {
      const dataTransfer = new DataTransfer()
      dataTransfer.items.add(Object.assign(new File([], '新聞'), { pathOnDisk }))
      dispatchEvent(new DragEvent('drop', { dataTransfer }))
    }, path)
    await page.getByRole('button', { name: 'Add to the corpus' }).click()
    await expectText(page, 'Added 2 sentences from 2 files')
  })

  test('a second window shows an answer given in the first', async () => {
    await page.getByRole('link', { name: 'Engine’s scores' }).first().click()
    await page.getByRole('button', { name: 'Open in a new window' }).click()
    await vi.waitUntil(() => state.windows.length === 2, 30_000)
    await page.getByRole('link', { name: 'Judge paraphrases', exact: true }).first().click()
    await page.getByRole('combobox', { name: 'Your name' }).fill('A')
    await page.keyboard.press('Enter')
    await page.locator('[aria-busy=false]').waitFor()
    await page.keyboard.press('y')
    const accuracy = (await pageOf(1)).getByRole('group', { name: 'Accuracy' })
    await expectPage(accuracy).toContainText('of 1', { timeout: 60_000 })
  })

  test('a native dialog exports the answers, starting where the last file was chosen', async () => {
    showSaveDialog.mockResolvedValue({ canceled: false, filePath: folder.path('回答.csv') })
    await page.getByRole('link', { name: 'All answers' }).first().click()
    await page.getByRole('button', { name: 'Export' }).click()
    await page.getByRole('button', { name: 'Export 1 row' }).click()
    await expectText(page, '回答.csv')
    expect(readFileSync(folder.path('回答.csv'), 'utf8')).toContain('yes')
    expect(dirname(showSaveDialog.mock.lastCall[1].defaultPath)).toBe(folder.path('記事'))
  })

  test('closing every window quits, with no question when nothing is running', async () => {
    for (const window of state.windows) window.close()
    await vi.waitUntil(() => state.hasExited, 30_000)
    expect(electron.dialog.showMessageBox).not.toHaveBeenCalled()
  })
})
