// Times in the page itself, from the user's event until the frame that shows its result has been drawn.
import { quantile } from '../../main/engine/metrics/resampling'

import { chromium } from '@playwright/test'
import { launchOptions } from '../support/chromium'
import { serveProject } from '../support/server'
import type { Bench } from './measure'

const KEY_PRESSES = 100
/** Longer than any pause for typing. It is waited for, but not counted. */
const STILL_MS = 300

/** Add it to a page before that loads. */
const WATCH_PAGE = `
  Object.assign(window, { waiting: 0, acted: 0, drawn: 0 })
  for (const type of ['click', 'input']) addEventListener(type, (event) => (window.acted = window.drawn = event.timeStamp), true)
  const plainFetch = fetch
  window.fetch = (url, options) => {
    if (String(url).includes('jobs.watch')) return plainFetch(url, options)
    window.waiting++
    return plainFetch(url, options).finally(() => window.waiting--)
  }
  window.afterFrame = (then) => requestAnimationFrame(() => setTimeout(then))
  new MutationObserver(() => {
    window.waiting++
    afterFrame(() => (window.waiting--, (window.drawn = performance.now())))
  }).observe(document, { childList: true, subtree: true, characterData: true })`

/** Seconds until the page has no call waiting, no spinner and no more changes. */
export async function timeSettling(page, act: () => Promise<unknown>): Promise<number> {
  await act()
  const isSettled = `!document.querySelector('.mantine-Loader-root') && waiting === 0 && performance.now() - drawn > ${STILL_MS}`
  do await page.waitForTimeout(STILL_MS)
  while (!(await page.evaluate(isSettled)))
  return (await page.evaluate('drawn - acted')) / 1000
}

// It observes, because looking at each frame would make the page draw frames that it otherwise would not.
const TIME_NEXT_KEY = `window.timed = new Promise((resolve) => addEventListener('keydown', (key) => {
  const shown = () => JSON.stringify({ ...document.querySelector('[data-item]')?.dataset })
  const before = shown()
  new MutationObserver((_, observer) => {
    if (shown() === before) return
    observer.disconnect()
    afterFrame(() => resolve(performance.now() - key.timeStamp))
  }).observe(document, { childList: true, subtree: true, attributeFilter: ['data-item', 'data-kind'] })
}, { once: true, capture: true })); 0`

/** Presses `keys` in turn, each as soon as the review screen takes one, while it has an item and `isWanted`. */
export async function timeKeys(page, keys: string, isWanted = async () => true) {
  const times: number[] = []
  while (times.length < KEY_PRESSES && (await page.locator('[data-item]').count()) && (await isWanted())) {
    await page.locator('[data-item][aria-busy=false]').waitFor()
    await page.evaluate(TIME_NEXT_KEY)
    await page.keyboard.press(keys[times.length % keys.length])
    times.push(await page.evaluate('window.timed'))
  }
  times.sort((a, b) => a - b)
  const [median, worst] = [quantile(times, 0.5), times.at(-1)].map(Math.round)
  const note = `95th percentile of ${times.length}; median ${median} ms, worst ${worst} ms`
  return { mekiki: { seconds: quantile(times, 0.95) / 1000 }, note }
}

export async function timeWindow({ report }: Bench, project: string, timeWork) {
  const start = performance.now()
  const server = await serveProject(project)
  report({ work: 'serve, until it prints its URL', mekiki: { seconds: (performance.now() - start) / 1000 } })
  const browser = await chromium.launch(launchOptions)
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, locale: 'en-US' })
    const time = async (work: string, act) =>
      report({ work, mekiki: { seconds: await timeSettling(page, act) } })
    await page.addInitScript(WATCH_PAGE)
    await server.mutate('preferences.change', { recent: [project], annotator: 'me' })
    await time('load the page', () => page.goto(new URL('.', server.url).href))
    await time('open the project, on Home', () => page.getByRole('button', { name: project }).click())
    for await (const result of timeWork(page, server)) report(result)
  } finally {
    await browser.close()
    await server.stop()
  }
}
