import { readFileSync, writeFileSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { Review } from '../../../main/core/review/review'
import operations from '../../../main/features/ranking/operations'
import { rankingsPart } from '../../../main/features/ranking/rankings'
import reports from '../../../main/features/ranking/report'
import study, { studyPart } from '../../../main/features/ranking/study'
import workflow from '../../../main/features/ranking/workflow'
import { mekikiJson } from '../../support/cli'
import { generatedTable } from '../../support/generated-table'
import { openProject, run } from '../../support/project'
import { scratch } from '../../support/vitest'

const CLASS = { label: 'class', positive: 'yes' }
const table = (seed: number) => generatedTable({ rows: 300, columns: 6, seed })
const jsonLines = (path: string) =>
  readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))

function workspace() {
  const folder = scratch()
  const project = openProject(folder.path('p.mekiki'), { create: true })
  onTestFinished(() => project.close())
  const [training, other] = [folder.write('train.csv', table(1)), folder.write('other.csv', table(2))]
  const unlabelled = folder.write('new.csv', table(2).replace(/,(class|yes|no)$/gm, ''))
  const rank = async (input = {}) =>
    (await run(operations.rank, project, { table: training, ...CLASS, ...input })).id
  const reuse = async (input: object) => (await run(operations.rank, project, input)).id
  const decision = (id: number) => run(operations.decision, project, { id })
  return { folder, project, training, other, unlabelled, rank, reuse, decision }
}

test('a threshold counts the rows from its score up, and is an oracle only on the rows that it was chosen on', async () => {
  const { folder, project, training, other, rank, reuse, decision } = workspace()
  const id = await rank()
  expect(await decision(id)).toMatchObject({ isDefault: true, labelled: { isOracle: false } })

  const { rows } = await run(operations.rows, project, { id, limit: 40, descending: true })
  const threshold = rows.at(-1).score
  const tp = rows.filter(({ label }) => label === 1).length
  await run(operations.set, project, { id, threshold })
  expect(await decision(id)).toMatchObject({
    passing: 40,
    labelled: { tp, precision: { value: tp / 40 }, isOracle: true },
  })

  const model = folder.path('model.json')
  await run(operations.export, project, { id, path: model, what: 'model' })
  for (const source of [{ model }, { ranking: id }]) {
    expect(await decision(await reuse({ table: other, ...source }))).toMatchObject({
      threshold,
      labelled: { isOracle: false },
    })
  }
  await run(operations.set, project, { id, defaultThreshold: true })
  expect(await decision(id)).toMatchObject({ isDefault: true })
  // The model has seen these rows, whatever the threshold.
  expect(await decision(await reuse({ table: training, ranking: id }))).toMatchObject({
    labelled: { isOracle: true },
  })
})

test('the passing rows of an unlabelled table are reviewed, exported without the rejected, and reported', async () => {
  const { folder, project, unlabelled, rank, decision } = workspace()
  const id = await rank({ score: unlabelled })
  const next = () => workflow.standing(project).next.screen
  expect(next()).toBe('rank?tab=evaluation')
  const { passing, labelled } = await run(operations.set, project, { id, threshold: 0.5 })
  expect([labelled, next()]).toEqual([null, 'rank?tab=review'])

  const review = new Review(project, 'A', `passing:${id}`)
  for (const verdict of ['yes', 'no', 'unsure']) review.answer([{ ...review.view().item, verdict }])
  expect(review.view()).toMatchObject({ done: 3, total: passing })
  expect(await decision(id)).toMatchObject({ reviewed: 3, confirmed: 1, rejected: 1 })
  const { rows } = await run(operations.rows, project, { id, limit: 4, descending: true })
  expect(rows.map(({ answers }) => answers[0].verdict)).toEqual(['yes', 'no', 'unsure', null])

  const path = folder.path('passing.jsonl')
  await run(operations.export, project, { id, path, what: 'passing' })
  const written = jsonLines(path)
  expect(written).toHaveLength(passing - 1)
  expect(written.slice(0, 3).map((row) => [row.rank, row.in_class, row.passes])).toEqual([
    [1, 'yes', true],
    [3, 'unsure', true],
    [4, null, true],
  ])

  const [section] = reports[0].sections(project, { language: 'en', names: false, seed: 0 })
  expect(section.tables[0].rows).toEqual([[0.5, 300, passing, 3, 1, 1]])
})

test('rankings have different names, which a merge carries with their thresholds', async () => {
  const [{ project, rank }, ours] = [workspace(), workspace()]
  const ids = [await rank(), await rank(), await rank({ estimator: 'baseline' })]
  const names = async (of = project) => (await run(operations.list, of, {})).map(({ name }) => name).reverse()
  expect(await names()).toEqual(['train.csv · yes', 'train.csv · yes (2)', 'train.csv · yes · baseline'])
  await expect(run(operations.set, project, { id: ids[1], name: 'train.csv · yes' })).rejects.toThrow(
    'another ranking',
  )
  await run(operations.set, project, { id: ids[1], name: 'Strict', threshold: 2 })

  await ours.rank()
  await rankingsPart.merge(ours.project, project)
  expect(await names(ours.project)).toEqual([
    'train.csv · yes',
    'train.csv · yes (2)',
    'Strict',
    'train.csv · yes · baseline',
  ])
  expect((await run(operations.list, ours.project, {}))[1].threshold).toBe(2)
  await run(operations.set, project, { id: ids[1], threshold: 3 })
  expect(rankingsPart.preview(ours.project, project)).toEqual({ added: 0, kept: 1 })
})

test('ratio takes the threshold from a saved model, and prints as before where that has none', () => {
  const { folder, training, unlabelled } = workspace()
  const model = folder.path('model.json')
  const learn = ['ratio', training, '--label', 'class', '--positive', 'yes']
  expect(
    mekikiJson([...learn, '--threshold', '-0.5', '--save-model', model, '--show', 'threshold']),
  ).toMatchObject([{ threshold: -0.5, rows: 300, oracle: true }])
  const passing = mekikiJson(['ratio', unlabelled, '--model', model, '--passing'])

  const { threshold: _threshold, name: _name, ...released } = JSON.parse(readFileSync(model, 'utf8'))
  writeFileSync(model, JSON.stringify(released))
  const all = mekikiJson(['ratio', unlabelled, '--model', model])
  expect(Object.keys(all[0])).toEqual(['row', 'log_ratio'])
  expect(passing).toEqual(all.filter((row) => row.log_ratio >= -0.5).map((row) => ({ ...row, passes: true })))
  expect(passing.length).toBeGreaterThan(0)
})

test('a project keeps its latest study with the seed, and a merge brings it to one that has none', async () => {
  const [{ project }, ours] = [workspace(), workspace()]
  const design = {
    repeats: 1,
    bins: [20],
    balances: [1],
    sigmas: [],
    instances: 3000,
    training: 200,
    test: 100,
  }
  await run(study.study, project, { ...design, seed: 3 })
  const conditions = await run(study.study, project, { ...design, seed: 7 })
  await studyPart.merge(ours.project, project)
  const kept = await run(study.lastStudy, ours.project, {})
  expect(kept.design.seed).toBe(7)
  expect(kept.conditions).toEqual(conditions)
})
