// The windows, in Chromium, and the commands on a whole project: on the demo, and on a large project.
import { execFileSync } from 'node:child_process'
import { range } from '../../main/engine/collections'
import { judgmentsFile, largeProject } from './large-project'
import { type Bench, timeMekiki } from './measure'
import { timeKeys, timeSettling, timeWindow } from './page-timing'
import { timeProjectCommands } from './project-commands'
import { walkScreens } from './walk-screens'

const show = (page, screen: string) => timeSettling(page, () => page.evaluate(`location.hash = '${screen}'`))

/** Y answers a whole card, whether it has one line or several. */
const CARD_KEYS = 'y'

async function* screensAndKeys(page, server) {
  await server.mutate('workflows.choose', { name: 'papers' })
  yield* walkScreens(page)
  await show(page, 'review')
  yield { work: 'key to next instance', ...(await timeKeys(page, 'kkm')) }
  await show(page, 'judge')
  yield { work: 'key to next paraphrase', ...(await timeKeys(page, CARD_KEYS)) }
}

const textFiles = ({ scratch }: Bench) =>
  range(10).map((copy) => {
    const lines = range(600_000).map((i) => `第${copy}班は${i}回目の調査を行い、結果に影響を与えた。\n`)
    return scratch.write(`more-${copy}.txt`, lines.join(''))
  })

async function* keysDuringJobs(page, server, { paths, judgments, folder }) {
  const runningJob = async () => (await server.mutate('jobs.watch', { seen: '' })).jobs[0]
  async function during(name: string, ticket) {
    const timing = await timeKeys(page, CARD_KEYS, runningJob)
    await server.outcomeOf(ticket)
    return { work: `key to next paraphrase during ${name}`, ...timing }
  }
  await show(page, 'judge')
  yield await during('an import of text', await server.mutate('corpus.add', { files: paths }))
  const ticket = await server.mutate('answers.add', { file: judgments, usualAnnotator: 'me' })
  while (!(await runningJob()).isCommitted) await page.waitForTimeout(200)
  yield await during('the saving of imported judgments', ticket)
  yield await during(
    'a freeze',
    await server.mutate('team.gold.freeze', { name: 'v2', kind: 'paraphrase', all: true }),
  )
  const round = { annotators: ['K', 'L'], sample: 'training-1', folder }
  yield await during('an assignment', await server.mutate('team.assignments.write', round))
}

async function timeProject(bench: Bench, project: string) {
  await timeWindow(bench, project, screensAndKeys)
  timeProjectCommands(bench, project)
}

export default async function (bench: Bench) {
  const named = (size: string) => ({
    ...bench,
    report: (result) => bench.report({ ...result, work: `${result.work}, ${size}` }),
  })
  const demo = bench.scratch.path('demo.mekiki')
  bench.report({ work: 'demo', mekiki: timeMekiki(['demo', demo]) })
  await timeProject(named('demo'), demo)

  const large = largeProject(bench)
  await timeProject(named('large'), large)
  const files = {
    paths: textFiles(bench),
    judgments: judgmentsFile(bench, large, 300_000, 'FGHIJ'),
    folder: bench.scratch.path('round'),
  }
  // Or the first answers would wait for these files to reach the disk.
  execFileSync('sync')
  await timeWindow(named('large'), large, (page, server) => keysDuringJobs(page, server, files))
}
