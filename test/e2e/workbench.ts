import { userInfo } from 'node:os'
import AxeBuilder from '@axe-core/playwright'
import { test as base, expect, type Page } from '@playwright/test'
import { chromiumPath, launchOptions } from '../support/chromium'
import { scratchFolder } from '../support/scratch'
import { serveProject } from '../support/server'

export { expect }

if (!chromiumPath && process.env.MEKIKI_REQUIRE_BROWSER) throw new Error('No Chromium or Chrome was found.')

interface Fixtures {
  needsBrowser: void
  /** Whether the user has said who they are. */
  isNamed: boolean
  scratch: ReturnType<typeof scratchFolder>
  /** Serves a project, made if missing, and shows one of its screens. Without a project: the welcome screen. */
  open: (project?: string, screen?: string) => ReturnType<typeof serveProject>
}

export const test = base.extend<Fixtures>({
  launchOptions,
  viewport: { width: 1280, height: 720 },
  locale: 'en-US',
  actionTimeout: 30_000,
  isNamed: [true, { option: true }],
  needsBrowser: [
    async ({ browserName }, run) => {
      base.skip(!chromiumPath, `no ${browserName} on this machine`)
      await run()
    },
    { auto: true },
  ],
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  scratch: async ({}, run) => {
    const folder = scratchFolder()
    await run(folder)
    folder.remove()
  },
  open: async ({ page, scratch, isNamed }, run) => {
    process.env.MEKIKI_HOME = scratch.path('home')
    if (isNamed) scratch.write('home/preferences.json', JSON.stringify({ annotator: userInfo().username }))
    const servers = []
    const faults = []
    page.on('pageerror', (error) => faults.push(error.message))
    page.on('request', (request) => {
      if (!/^(http:\/\/127\.0\.0\.1:|data:|file:)/.test(request.url()))
        faults.push(`requested ${request.url()}`)
    })
    await run(async (project, screen = '') => {
      const server = await serveProject(project)
      servers.push(server)
      await page.goto(`${server.url}#${screen}`)
      return server
    })
    for (const server of servers) await server.stop()
    expect(faults).toEqual([])
  },
})

/** Answers the file dialog that is open, for reading or for saving. */
export async function choosePath(page: Page, path: string, { isLast = true } = {}) {
  const box = page.getByRole('textbox', { name: /Name or path|名前またはパス/ })
  await box.fill(path)
  await box.press('Enter')
  await (isLast ? expect(box).toBeHidden() : expect(box).not.toHaveValue(path))
}

/** Presses a key in the review screen once the item on show can be answered. */
export async function pressWhenReady(page: Page, key: string) {
  await expect(page.locator('[aria-busy=false]')).toBeVisible()
  await page.keyboard.press(key)
}

/** The screen as it stands passes axe in both themes, and needs no sideways scrolling. */
export async function expectAccessible(page: Page) {
  await page.evaluate(() => {
    const style = '* { transition: none !important }'
    document.head.append(Object.assign(document.createElement('style'), { textContent: style }))
  })
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme })
    await expect(page.locator('html')).toHaveAttribute('data-mantine-color-scheme', colorScheme)
    const { violations } = await new AxeBuilder({ page })
      .withTags(['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa'])
      .analyze()
    expect(
      violations.flatMap(({ nodes }) => nodes.map((node) => `${node.html}: ${node.failureSummary}`)),
    ).toEqual([])
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0)
}
