import { quantile } from '../../main/engine/metrics/resampling'
import { mekikiJson } from '../support/cli'
import { toJsonLines } from '../support/scratch'
import { serveProject } from '../support/server'
import { hasSharedData, sharedFile } from '../support/shared-data'
import { topicRows, unlabelled } from '../support/topics'
import { type Bench, timeMekiki } from './measure'

const ANSWERS = 40

async function timed<Result>(times: number[], work: Promise<Result>): Promise<Result> {
  const start = performance.now()
  const result = await work
  times.push((performance.now() - start) / 1000)
  return result
}

/** Calls the API as the screens do: an answer, then the queries that follow it. */
async function timeScreens({ report }: Bench, name: string, project: string) {
  const server = await serveProject(project)
  const times = {
    'open the screens': [],
    'answer to next item': [],
    "that word's metrics": [],
    'a suspect’s evidence': [],
    'sort, filter or search': [],
  }
  try {
    const queue = 'suspects:all'
    await server.query('projects.summary')
    await timed(times['open the screens'], server.query('training.data.overview'))
    let { item } = await server.mutate('review.open', { queue })
    for (let answered = 0; answered < ANSWERS; answered++) {
      await timed(times['neighbours and sways'], server.query('training.review.evidence', { key: item.key }))
      const answers = [{ kind: item.kind, key: item.key, verdict: 'misleading' }]
      ;({ item } = await timed(
        times['answer to next item'],
        server.mutate('review.answer', { queue, answers }),
      ))
      const refresh = [
        server.query('training.data.overview'),
        server.query('training.review.effect', { kind: 'instance' }),
      ]
      await timed(times["that word's metrics"], Promise.all(refresh))
    }
    for (const sort of ['suspicion', 'ratio', 'label', 'added']) {
      for (const search of ['', 'の', '野球']) {
        const view = { sort, search, descending: true, offset: 0, limit: 25, role: 'source' }
        await timed(times['sort, filter or search'], server.query('training.review.table', view))
      }
    }
  } finally {
    await server.stop()
  }
  for (const [work, seconds] of Object.entries(times)) {
    seconds.sort((a, b) => a - b)
    const note = `95th percentile of ${seconds.length}; median ${Math.round(1000 * quantile(seconds, 0.5))} ms`
    report({ work: `${work}, ${name}`, mekiki: { seconds: quantile(seconds, 0.95) }, note })
  }
}

async function timeJob(bench: Bench, name: string, file: string, labels?: string) {
  const project = bench.scratch.path(`${name}.mekiki`)
  const time = (command: string, ...rest: string[]) =>
    bench.report({
      work: `instances ${command}, ${name}`,
      mekiki: timeMekiki(['instances', command, project, ...rest]),
    })
  time('add', file)
  time('lock')
  time('analyse')
  await timeScreens(bench, name, project)
  if (labels) time('label', labels)
  time('decide', 'downweight', '--band', 'small')
  time('undo')
  const marks = mekikiJson(['instances', 'export', project, '--training']).map((row) => ({
    ...row,
    decision: 'keep',
  }))
  time('mark', bench.scratch.write('marks.jsonl', toJsonLines(marks)))
  for (const command of ['list', 'status', 'domains', 'evaluate', 'runs', 'compare']) time(command)
  time('export', '--output', bench.scratch.path('out.csv'))
  time('thesaurus', sharedFile('thesaurus/wlsp-lemmas.tsv.gz'))
  time('remove-thesaurus')
  time('remove', String(mekikiJson(['instances', 'status', project])[0].files[0].id))
}

export default async function (bench: Bench) {
  if (hasSharedData) await timeJob(bench, 'ja-keyaki', sharedFile('wsd/ja-keyaki.jsonl.gz'))
  for (const count of bench.full ? [2500, 100_000] : [2500]) {
    const source = topicRows({ count: 0.8 * count, domain: 'chat', wrong: 0.05 })
    const target = topicRows({ count: 0.2 * count, domain: 'news', seed: 1 })
    const file = bench.scratch.write('texts.jsonl', toJsonLines([...source, ...unlabelled(target)]))
    const labels = bench.scratch.write('labels.jsonl', toJsonLines(target))
    await timeJob(bench, `${count} generated texts`, file, labels)
  }
}
