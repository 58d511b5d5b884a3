import { expect, test } from 'vitest'
import { cardOf } from '../../../main/core/review/kinds'
import { mean } from '../../../main/engine/collections'
import command from '../../../main/features/training/classify/suspects-command'
import { npyOf } from '../../support/npy'
import { scratch } from '../../support/vitest'
import { allInstances } from '../../../main/features/training/data/instances'
import analysis from '../../../main/features/training/models/operations'
import { overviewOf } from '../../../main/features/training/overview'
import operations from '../../../main/features/training/own-models/operations'
import reviewing from '../../../main/features/training/review/operations'
import {
  densityRatios,
  labelNext,
  looksInSample,
  neighbours,
  suspects,
  withModel,
} from '../../../main/library'
import { CLASSES, instanceOf, modelledRows } from '../../support/own-model'
import { run } from '../../support/project'
import { toJsonLines } from '../../support/scratch'
import { workspace } from '../../support/team'
import { addRows, unlabelled } from '../../support/topics'

const [{ ownModels }, { models }, { review }] = [operations, analysis, reviewing]

const [SOURCE, TARGET] = [modelledRows(144), modelledRows(40, 'chat', 1)]
const WRONG = SOURCE.filter(({ label, truth }) => label !== truth).map(({ id }) => id)
const OPEN = unlabelled(TARGET.map(instanceOf))

const idsOf = (rows) => rows.map(({ id }) => id)
const vectorsOf = (rows) => ({ embeddings: rows.map(({ vector }) => vector) })

test.each([
  ['probabilities', { probabilities: SOURCE.map(({ chances }) => chances) }],
  ['embeddings', vectorsOf(SOURCE)],
  ['predictions', { predictions: SOURCE.map(({ truth }) => truth) }],
])('%s find wrong labels that the texts cannot show', async (_, model) => {
  const instances = await withModel(SOURCE.map(instanceOf), model)
  expect(looksInSample(instances)).toBe(false)
  expect(idsOf((await suspects(instances)).slice(0, WRONG.length)).sort()).toEqual(WRONG.toSorted())
})

test('columns in the wrong order are refused', () =>
  expect(
    withModel(SOURCE.map(instanceOf), { probabilities: SOURCE.map(({ chances: [a, b, c] }) => [b, a, c]) }),
  ).rejects.toThrow(/do not line up with the classes.*--labels/))

test('a weak model that knows it is weak is taken, though its rows cannot be checked', async () => {
  const probabilities = SOURCE.map((_, at) => [0.3 + (at % 7) / 100, 0.37 - (at % 7) / 100, 0.33])
  const [first] = await suspects(await withModel(SOURCE.map(instanceOf), { probabilities }))
  expect(first.score).toBeLessThan(0.5)
})

test('embeddings give the neighbours and the density ratios', async () => {
  const source = await withModel(SOURCE.map(instanceOf), vectorsOf(SOURCE))
  const truthOf = ({ id }) => SOURCE.find((row) => row.id === id).truth
  expect(new Set((await neighbours(source, 'news0', 20)).map(truthOf))).toEqual(new Set([SOURCE[0].truth]))

  const onlyA = modelledRows(120, 'chat', 1).filter(({ truth }) => truth === 'a')
  const ratios = await densityRatios(source, await withModel(onlyA.map(instanceOf), vectorsOf(onlyA)))
  const meanOf = (truth) => mean(ratios.filter((row) => truthOf(row) === truth).map(({ ratio }) => ratio))
  expect(meanOf('a')).toBeGreaterThan(10 * meanOf('b'))
})

test('the least sure target instance, or the one with the first score, is the next to label', async () => {
  const probabilities = TARGET.map(({ chances }, at) => (at === 17 ? [0.5, 0.5, 0] : chances))
  const firstOf = async (model, options) =>
    (await labelNext(SOURCE.map(instanceOf), await withModel(OPEN, model, options)))[0].id
  expect(await firstOf({ probabilities }, { labels: CLASSES })).toBe('chat17')
  await expect(firstOf({ probabilities }, {})).rejects.toThrow(/list them in order with --labels/)
  const scores = TARGET.map((_, at) => Math.abs(at - 9))
  expect([await firstOf({ scores }, {}), await firstOf({ scores }, { lowFirst: true })]).toEqual([
    'chat39',
    'chat9',
  ])
})

test('a project goes by the chosen model, and evaluates every one', async () => {
  const { project, folder } = workspace()
  await addRows(project, SOURCE.map(instanceOf))
  const add = (name, rows) =>
    run(ownModels.add, project, { file: folder.write(`${name}.jsonl`, toJsonLines(rows)) })
  await add(
    'good',
    SOURCE.map(({ id, chances }) => ({ id, probs: chances })),
  )
  await add(
    'constant',
    SOURCE.map(({ id }) => ({ id, pred: 'a' })),
  )
  const { result } = await run(models.evaluate, project)
  expect(result.systems.filter(({ system }) => system.startsWith('own:'))).toMatchObject([
    { system: 'own:constant', accuracy: SOURCE.filter(({ label }) => label === 'a').length / SOURCE.length },
    { system: 'own:good', accuracy: 11 / 12 },
  ])

  // Instances that the model has not seen leave it in charge of those that it has.
  await addRows(project, [...OPEN, { id: 'late', domain: 'news', text: '後から足した文。', label: 'a' }])
  await add(
    'good',
    TARGET.map(({ id, chances }) => ({ id, probs: chances })),
  )
  await run(models.analyse, project)
  const { rows } = await run(review.table, project, { limit: WRONG.length })
  expect(idsOf(rows).sort()).toEqual(WRONG.toSorted())
  const { key } = allInstances(project).find(({ id }) => id === 'chat0')
  expect(cardOf(project, { kind: 'label', key }).hint.own).toEqual({ model: 'good', label: TARGET[0].truth })

  await run(ownModels.choose, project, { builtIn: true })
  expect(overviewOf(project).analysis).toBeNull()
})

test('the suspects of a file go by a model in .npy files', async () => {
  const folder = scratch()
  const file = folder.write('train.jsonl', toJsonLines(SOURCE.map(instanceOf)))
  const suspectsWith = (arrays: number[][]) =>
    run(command.suspects, undefined, { file, model: [folder.write('model.npy', npyOf(arrays))] })
  const { table, notes } = await suspectsWith(SOURCE.map(({ vector }) => vector))
  expect([idsOf(SOURCE.filter((_, at) => table.scores[at] > 0.5)), notes]).toEqual([WRONG, []])
  const memorised = await suspectsWith(
    SOURCE.map(({ label }) => CLASSES.map((each) => Number(each === label))),
  )
  expect(memorised.notes).toEqual([expect.stringContaining('in-sample')])
})
