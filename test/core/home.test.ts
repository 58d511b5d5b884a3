import { expect, test } from 'vitest'
import home from '../../main/core/home'
import { range } from '../../main/engine/collections'
import { pairProject, PAIRS } from '../support/pairs'
import { run } from '../support/project'
import { scratch } from '../support/vitest'

const table = (header: string, rowOf) => `${header}\n${range(12).map(rowOf).join('\n')}\n`
const sentence = (at: number) => `第${at}班は橋の点検を行った。`

test.each([
  ['pairs', { 'a.csv': table('source,candidate', (at) => `${sentence(at)},${sentence(-at)}`) }],
  ['pairs', { 'a.csv': table('原文,A,B', (at) => `${sentence(at)},${sentence(-at)},${sentence(2 * at)}`) }],
  ['pairs', { 'src.txt': 'a\n', 'system.txt': 'b\n' }],
  ['training', { 'a.csv': table('text,label', (at) => `${sentence(at)},${at % 2}`) }],
  ['training', { 'a.csv': table('review,stars', (at) => `${sentence(at)},${at % 3}`) }],
  [
    'training',
    { 'a.csv': table('premise,hypothesis,label', (at) => `${sentence(at)},${sentence(-at)},${at % 3}`) },
  ],
  ['ranking', { 'a.csv': table('age,job,income', (at) => `${20 + at},job${at % 3},${at % 2}`) }],
  ['light-verbs', { 'a.txt': sentence(1), 'b.txt': sentence(2) }],
  ['light-verbs', { 'a.csv': table('id,本文', (at) => `${at},${sentence(at)}`) }],
  [null, { 'a.csv': table('n', (at) => at) }],
])('files are recognised as being for %s', async (workflow, files) => {
  const { write } = scratch()
  const paths = Object.entries(files).map(([name, content]) => write(name, content))
  expect(await run(home.workflows.recognise, undefined, { paths })).toBe(workflow)
})

test('the next step follows the work, and a second annotator brings in the team', async () => {
  const { add, answer, project } = pairProject()
  const steps = async () =>
    (await run(home.workflows.status, project)).map(({ job, next }) => `${job} ${next.screen}`)
  await add(PAIRS)
  expect(await steps()).toEqual(['pairs rate'])
  await answer(PAIRS.map(({ id }) => ({ id, answer: 'yes', annotator: 'A' })))
  expect(await steps()).toEqual(['pairs results'])
  await answer([{ id: PAIRS[0].id, answer: 'no', annotator: 'B' }])
  expect(await steps()).toEqual(['pairs results', 'team gold'])
  const hours = await run(home.workflows.activity, project)
  expect(hours.reduce((total, { answers }) => total + answers, 0)).toBe(4)
})

test("each system's result is a headline figure once enough is rated", async () => {
  const { add, answer, project } = pairProject()
  const pairs = range(24).map((at) => ({
    id: `${at}`,
    source: sentence(at >> 1),
    candidate: sentence(100 + at),
    system: at % 2 ? 'good' : 'poor',
  }))
  await add(pairs)
  await answer(pairs.map(({ id }, at) => ({ id, answer: at % 2 || at < 6 ? 'yes' : 'no', annotator: 'A' })))
  const [{ figures }] = await run(home.workflows.status, project)
  expect(figures.slice(2).map(({ title, value }) => [title.en, value])).toEqual([
    ['good', 1],
    ['poor', 0.25],
  ])
})
