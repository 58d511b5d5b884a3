import { expect, test } from 'vitest'
import { cardOf } from '../../../main/core/review/kinds'
import { range } from '../../../main/engine/collections'
import { seededRandom, shuffled } from '../../../main/engine/random'
import tools from '../../../main/features/team/interchange'
import { exportedRows } from '../../../main/features/training/data/export'
import { allInstances } from '../../../main/features/training/data/instances'
import operations from '../../../main/features/training/data/operations'
import { placedInstances } from '../../../main/features/training/state'
import { predict } from '../../../main/library'
import { run } from '../../support/project'
import { merge, workspace } from '../../support/team'

const { data } = operations

const ROWS = '犬が走る。,動物が走る。,yes\n犬が走る。,犬が寝ている。,no\n'

async function withPairs(header = 'premise,hypothesis', options = {}) {
  const space = workspace()
  const file = space.folder.write('nli.csv', `${header},label\n${ROWS}`)
  await run(data.add, space.project, { file, domain: 'a', ...options })
  return space
}

const textsIn = (project) => allInstances(project).map(({ text, text2 }) => [text, text2])
const TEXTS = [
  ['犬が走る。', '動物が走る。'],
  ['犬が走る。', '犬が寝ている。'],
]

test.each([
  ['premise,hypothesis', {}],
  ['Sentence1,Sentence2', {}],
  ['text,text_pair', {}],
  ['q,a', { textColumn: 'q', text2Column: 'a' }],
])('two texts are read from %s, and exported', async (header, options) => {
  const { project } = await withPairs(header, options)
  expect(textsIn(project)).toEqual(TEXTS)
  expect(exportedRows(project, { training: true }).map(({ text, text2 }) => [text, text2])).toEqual(TEXTS)
  expect(cardOf(project, { kind: 'label', key: allInstances(project)[1].key }).content).toMatchObject({
    text2: '犬が寝ている。',
  })
})

test('naming one column as the text reads that alone', async () => {
  const { project } = await withPairs('premise,hypothesis', { textColumn: 'hypothesis' })
  expect(textsIn(project)).toEqual(TEXTS.map(([, second]) => [second, null]))
})

test('only an instance with both texts of a test instance is its copy', async () => {
  const { project, folder } = await withPairs()
  const file = folder.write('test.csv', 'premise,hypothesis\n犬が 走る。,動物が走る。\n')
  await run(data.add, project, { file, domain: 'b' })
  await run(data.lock, project, { size: 1 })
  expect(placedInstances(project).map(({ role }) => role)).toEqual(['copy', 'source', 'test'])
})

test('a merge carries both texts', async () => {
  const { project, copy, folder } = workspace()
  const other = copy(project)
  await run(data.add, other, { file: folder.write('nli.csv', `premise,hypothesis,label\n${ROWS}`) })
  await merge(project, [other])
  expect(textsIn(project)).toEqual(TEXTS)
})

test.each(['doccano', 'label-studio', 'prodigy'])('both texts go to %s and come back', async (format) => {
  const { project, folder, open } = await withPairs()
  const [file, fresh] = [folder.path('tasks.json'), open()]
  await run(tools.interchange.write, project, { file, format })
  for (const each of [project, fresh]) {
    await run(tools.interchange.read, each, { file, format, annotator: 'A' })
    expect(textsIn(each)).toEqual(TEXTS)
  }
})

test('the classifier learns a label that only the two texts together show', async () => {
  const nouns = '料理 野菜 砂糖 果物 試合 選手 野球 監督 銀行 株価 金利 予算'.split(' ')
  const random = seededRandom(0)
  const rows = range(200).map((at) => {
    const [a, b, c, d] = shuffled(nouns, random)
    const [label, named] = at % 2 ? ['follows', a] : ['does not', d]
    return { id: String(at), text: `${a}と${b}と${c}がある。`, text2: `${named}がある。`, label }
  })
  const predicted = await predict(rows.slice(50), rows.slice(0, 50))
  expect(predicted.filter(({ label }, at) => label === rows[at].label).length).toBeGreaterThan(46)
})
