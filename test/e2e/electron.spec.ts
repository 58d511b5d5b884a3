import { _electron, expect, test } from '@playwright/test'
import { electronPath, hasDisplay, sandboxFlags } from '../../main/hosts/cli/electron'
import { scratchFolder } from '../support/scratch'

test('the desktop app opens the demo, saves an answer and shows it in a second window', async () => {
  const canRun = electronPath() !== undefined && hasDisplay()
  test.skip(
    !canRun && !process.env.MEKIKI_REQUIRE_ELECTRON,
    'no Electron binary or no display on this machine',
  )
  const home = scratchFolder()
  home.write('preferences.json', JSON.stringify({ language: 'en' }))
  const app = await _electron.launch({
    executablePath: electronPath(),
    args: ['.', ...sandboxFlags(), `--user-data-dir=${home.path('electron')}`],
    env: { ...process.env, MEKIKI_HOME: home.root },
  })
  const page = await app.firstWindow()
  await page.getByRole('button', { name: 'Try the demo' }).click()
  await expect(page.locator('[aria-busy=false]')).toBeVisible()
  await page.keyboard.press('y')
  await expect(page.getByText('1 answered')).toBeVisible()
  expect(await page.evaluate(() => [typeof window.desktop.chooseFiles, typeof require])).toEqual([
    'function',
    'undefined',
  ])

  await page.getByRole('link', { name: 'Evaluate' }).first().click()
  const [second] = await Promise.all([
    app.waitForEvent('window'),
    page.getByRole('button', { name: 'Open in a new window' }).click(),
  ])
  await expect(second.getByRole('group', { name: 'Accuracy' })).toContainText('of 1')
  await app.close()
  home.remove()
})
