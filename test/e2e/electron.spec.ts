import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { chromium, expect, test } from '@playwright/test'
import { electronPath, hasDisplay, sandboxFlags } from '../../main/hosts/cli/electron'
import { scratchFolder } from '../support/scratch'

const packaged = process.env.MEKIKI_PACKAGED_APP

/** Playwright's own launcher needs Node's inspector, which a fuse turns off in the packaged app. */
async function launch(home: string) {
  const flags = [...sandboxFlags(), '--remote-debugging-port=0', `--user-data-dir=${home}/electron`]
  const child = spawn(packaged ?? electronPath(), packaged ? flags : ['.', ...flags], {
    env: { ...process.env, MEKIKI_HOME: home },
    stdio: ['ignore', 'inherit', 'pipe'],
  })
  child.stderr.pipe(process.stderr)
  const ended = once(child, 'exit')
  const address = await new Promise<string>((resolve, reject) => {
    createInterface(child.stderr).on('line', (line) => {
      if (line.startsWith('DevTools listening on ')) resolve(line.split(' ').at(-1))
    })
    ended.then(() => reject(new Error('the app ended as it started')), reject)
  })
  const browser = await chromium.connectOverCDP(address)
  return {
    windows: browser.contexts()[0],
    quit: async () => {
      const session = await browser.newBrowserCDPSession()
      // Electron quits as it does from its menu, and sends no reply.
      session.send('Browser.close').catch(() => {})
      return (await ended)[0]
    },
  }
}

test('the desktop app opens the demo, saves an answer and shows it in a second window', async () => {
  const canRun = (packaged ?? electronPath()) !== undefined && hasDisplay()
  test.skip(
    !canRun && !process.env.MEKIKI_REQUIRE_ELECTRON,
    'no Electron binary or no display on this machine',
  )
  const home = scratchFolder()
  home.write('preferences.json', JSON.stringify({ language: 'en' }))
  const { windows, quit } = await launch(home.root)
  const page = windows.pages()[0] ?? (await windows.waitForEvent('page'))
  await page.getByRole('button', { name: 'Try the demo' }).click()
  await expect(page.locator('[aria-busy=false]')).toBeVisible()
  await page.keyboard.press('y')
  await expect(page.getByText('1 answered')).toBeVisible()
  expect(await page.evaluate(() => [typeof window.desktop.chooseFiles, typeof require])).toEqual([
    'function',
    'undefined',
  ])

  await page.getByRole('link', { name: 'Engine’s scores' }).first().click()
  const [second] = await Promise.all([
    windows.waitForEvent('page'),
    page.getByRole('button', { name: 'Open in a new window' }).click(),
  ])
  await expect(second.getByRole('group', { name: 'Accuracy' })).toContainText('of 1')
  expect(await quit()).toBe(0)
  home.remove()
})
