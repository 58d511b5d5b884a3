// The windows, in Chromium: from a key to the next item, and from a click to each screen, small and large.
import { rmSync } from 'node:fs'
import { chromium } from '@playwright/test'
import { range } from '../../main/engine/collections'
import { quantile } from '../../main/engine/metrics/resampling'
import { launchOptions } from '../support/chromium'
import { mekikiJson } from '../support/cli'
import { toJsonLines } from '../support/scratch'
import { serveProject } from '../support/server'
import { sharedFile } from '../support/shared-data'
import { type Bench, timeMekiki } from './measure'

const KEY_PRESSES = 100
const FORMS = [
  'する',
  'させる',
  'される',
  'してもらう',
  'しはじめる',
  'しつづける',
  'している',
  'してしまう',
  'できる',
  'しようとする',
]
const TEAM = ['A', 'B', 'C', 'D', 'E']
const JUDGMENTS = 1_000_000

/** From the key's own time stamp to the frame after the one in which the next item is drawn. */
async function keyTimes(page, isWanted = async () => true) {
  const times: number[] = []
  while (times.length < KEY_PRESSES && (await isWanted())) {
    await page.locator('[data-item][aria-busy=false]').waitFor()
    await page.evaluate(`window.timed = new Promise((resolve) => addEventListener('keydown', (key) => {
      const shown = () => document.querySelector('[data-item]')?.dataset.item
      const before = shown()
      const look = () => shown() === before ? requestAnimationFrame(look) : setTimeout(() => resolve(performance.now() - key.timeStamp))
      look()
    }, { once: true })); 0`)
    await page.keyboard.press(times.length % 3 ? 'y' : 'n')
    times.push(await page.evaluate('window.timed'))
  }
  times.sort((a, b) => a - b)
  const note = `95th percentile of ${times.length}; median ${quantile(times, 0.5).toFixed(0)} ms`
  return { mekiki: { seconds: quantile(times, 0.95) / 1000 }, note }
}

/** Until the page has had no query waiting, and no spinner, for a moment. That moment is not counted. */
async function timeSettling(page, act: () => Promise<unknown>) {
  await act()
  const settled = `!document.querySelector('.mantine-Loader-root') && window.waiting === 0 && performance.now() - window.drawn > 400`
  while (!(await page.evaluate(settled))) await page.waitForTimeout(200)
  return { seconds: (await page.evaluate('window.drawn - (window.acted ?? 0)')) / 1000 }
}

const WATCH_PAGE = `
  Object.assign(window, { waiting: 0, drawn: 0 })
  for (const type of ['click', 'input']) addEventListener(type, () => (window.acted = window.drawn = performance.now()), true)
  const plainFetch = fetch
  window.fetch = (url, options) => {
    if (String(url).includes('jobs.watch')) return plainFetch(url, options)
    window.waiting++
    return plainFetch(url, options).finally(() => window.waiting--)
  }
  new MutationObserver(() => (window.drawn = performance.now())).observe(document, { childList: true, subtree: true, characterData: true })`

async function timeWindows(browser, project: string, size: string, { report, scratch }: Bench) {
  const server = await serveProject(project)
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, locale: 'en-US' })
  await page.addInitScript(WATCH_PAGE)
  const time = async (work: string, act: () => Promise<unknown>) =>
    report({ work: `${work}, ${size}`, mekiki: await timeSettling(page, act) })
  try {
    await page.goto(new URL('.', server.url).href)
    await page.waitForTimeout(1500)
    await time('open the project from the welcome screen', () => page.goto(server.url))
    await time('search the candidates', () => page.getByRole('searchbox').first().fill('影響'))
    await time('sort the candidates', () => page.getByRole('button', { name: 'Noun', exact: true }).click())
    for (const link of (await page.getByRole('navigation').getByRole('link').all()).slice(1)) {
      await time(`screen ${await link.getAttribute('href')}`, () => link.click())
    }
    await page.getByRole('link', { name: 'Judge', exact: true }).click()
    report({ work: `key to next item, ${size}`, ...(await keyTimes(page)) })
    await page.getByRole('link', { name: 'Judgments' }).click()
    await time('sort the judgments', () => page.getByRole('button', { name: 'Item', exact: true }).click())
    await time('search the judgments', () => page.getByRole('searchbox').fill('影響'))

    await page.getByRole('link', { name: 'Judge', exact: true }).click()
    const longText = range(10).map((copy) =>
      scratch.write(
        `more-${size}-${copy}.txt`,
        range(400_000)
          .map((i) => `第${copy}班は${i}回目の調査を行い、結果に影響を与えた。\n`)
          .join(''),
      ),
    )
    const job = await server.mutate('corpus.add', { paths: longText, options: {}, optionsByPath: {} })
    const isRunning = async () => (await server.mutate('jobs.watch', { seen: '' })).jobs.length > 0
    report({ work: `key to next item during an import, ${size}`, ...(await keyTimes(page, isRunning)) })
    await server.outcomeOf(job)
  } finally {
    await page.close()
    await server.stop()
  }
}

/** Five people's answers on ten forms each of the rarer candidates, which leaves the common ones to judge. */
function addJudgments(project: string, { scratch, report }: Bench) {
  const candidates = mekikiJson(['candidates', project]).reverse()
  const rows = range(JUDGMENTS).map((i) => {
    const { n, c, v } = candidates[Math.floor(i / FORMS.length / TEAM.length)]
    const form = FORMS[Math.floor(i / TEAM.length) % FORMS.length]
    return {
      n,
      c,
      v,
      form,
      verdict: form === 'する' || i % 17 === 0 ? 'yes' : 'no',
      annotator: TEAM[i % TEAM.length],
    }
  })
  const file = scratch.write('judgments.jsonl', toJsonLines(rows))
  report({ work: 'judgments add, 1M rows', mekiki: timeMekiki(['judgments', 'add', project, file]) })
  rmSync(file)
}

function timeCommands(project: string, size: string, { scratch, report }: Bench) {
  const commands = {
    'judgments list': ['judgments', 'list', project, '--json'],
    'judgments export': ['judgments', 'export', project, scratch.path('judgments.csv')],
    evaluate: ['evaluate', project],
    'backup make': ['backup', 'make', project],
  }
  for (const [name, command] of Object.entries(commands))
    report({ work: `${name}, ${size}`, mekiki: timeMekiki(command) })
}

export default async function (bench: Bench) {
  const { scratch, report } = bench
  const browser = await chromium.launch(launchOptions)
  try {
    const demo = scratch.path('demo.mekiki')
    report({ work: 'demo', mekiki: timeMekiki(['demo', demo]) })
    await timeWindows(browser, demo, 'demo', bench)
    timeCommands(demo, 'demo', bench)

    const large = scratch.path('large.mekiki')
    const size = bench.full ? '1.17M sentences and 1M judgments' : '1.17M sentences'
    mekikiJson(['corpus', 'add', large, sharedFile('corpus')])
    mekikiJson(['instances', 'add', large, sharedFile('wsd/ja-aozora.jsonl.gz')])
    if (bench.full) addJudgments(large, bench)
    await timeWindows(browser, large, size, bench)
    timeCommands(large, size, bench)
  } finally {
    await browser.close()
  }
}
