// The windows, in Chromium, and the commands on a whole project: on the demo, and on a large project.
import { chromium } from '@playwright/test'
import { range } from '../../main/engine/collections'
import { launchOptions } from '../support/chromium'
import { serveProject } from '../support/server'
import { judgmentsFile, largeProject } from './large-project'
import { type Bench, timeMekiki } from './measure'
import { timeKeys, timeSettling, WATCH_PAGE } from './page-timing'
import { timeProjectCommands } from './project-commands'
import { walkScreens } from './walk-screens'

const textFiles = ({ scratch }: Bench) =>
  range(10).map((copy) => {
    const lines = range(400_000).map((i) => `第${copy}班は${i}回目の調査を行い、結果に影響を与えた。\n`)
    return scratch.write(`more-${copy}.txt`, lines.join(''))
  })

async function* timeJudging(bench: Bench, page, server, project: string) {
  const show = (name: string) =>
    timeSettling(page, () => page.getByRole('link', { name, exact: true }).click())
  await show('Review')
  yield { work: 'key to next instance', ...(await timeKeys(page, 'kkm')) }
  await show('Judge')
  yield { work: 'key to next paraphrase', ...(await timeKeys(page, 'nyy')) }
  const jobs = {
    'an import of text': () =>
      server.mutate('corpus.add', { paths: textFiles(bench), options: {}, optionsByPath: {} }),
    'an import of judgments': () =>
      server.mutate('judgments.add', { path: judgmentsFile(bench, project, 300_000, 'FGHIJ') }),
  }
  const isRunning = async () => (await server.mutate('jobs.watch', { seen: '' })).jobs.length > 0
  for (const [name, start] of Object.entries(jobs)) {
    const ticket = await start()
    yield { work: `key to next paraphrase during ${name}`, ...(await timeKeys(page, 'nyy', isRunning)) }
    await server.outcomeOf(ticket)
    await show('Try')
    await show('Judge')
  }
}

async function* timeWindow(bench: Bench, browser, project: string) {
  const start = performance.now()
  const server = await serveProject(project)
  yield { work: 'serve, until it prints its URL', mekiki: { seconds: (performance.now() - start) / 1000 } }
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, locale: 'en-US' })
  const time = async (work: string, act) => ({ work, mekiki: { seconds: await timeSettling(page, act) } })
  try {
    await page.addInitScript(WATCH_PAGE)
    await server.mutate('preferences.change', { recent: [project] })
    yield await time('load the page', () => page.goto(new URL('.', server.url).href))
    yield await time('open the project', () => page.getByRole('button', { name: project }).click())
    yield* walkScreens(page)
    yield* timeJudging(bench, page, server, project)
  } finally {
    await page.close()
    await server.stop()
  }
}

export default async function (bench: Bench) {
  const demo = bench.scratch.path('demo.mekiki')
  bench.report({ work: 'demo', mekiki: timeMekiki(['demo', demo]) })
  const browser = await chromium.launch(launchOptions)
  try {
    for (const [size, make] of Object.entries({ demo: () => demo, large: () => largeProject(bench) })) {
      const project = make()
      const report = (result) => bench.report({ ...result, work: `${result.work}, ${size}` })
      for await (const result of timeWindow(bench, browser, project)) report(result)
      timeProjectCommands({ ...bench, report }, project)
    }
  } finally {
    await browser.close()
  }
}
