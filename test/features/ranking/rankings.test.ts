import { readFileSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { Review } from '../../../main/core/review/review'
import { DEFAULT_LAMBDA } from '../../../main/engine/ratio/model'
import { rankIntoProject } from '../../../main/features/ranking/operations'
import { rankingsPart, listRankings, loadRanking } from '../../../main/features/ranking/rankings'
import { openProject } from '../../support/project'
import { scratch } from '../../support/vitest'

const DEMO = readFileSync('resources/demo/transcripts.csv', 'utf8')

function newProject() {
  const folder = scratch()
  const project = openProject(folder.path('p.mekiki'), { create: true })
  onTestFinished(() => project.close())
  const rank = (text = DEMO) =>
    rankIntoProject(
      project,
      {
        settings: { label: 'やり直し', positive: 'あり', estimator: 'auto', lambda: DEFAULT_LAMBDA },
        test: { kind: 'cross-validation', folds: 5 },
        seed: 0,
        source: { path: folder.write('t.csv', text), options: {} },
      },
      () => {},
    )
  return { project, rank }
}

test('a ranking comes back from the project as it went in', async () => {
  const { project, rank } = newProject()
  const { id, ranking } = await rank()
  const { table, scores, models } = loadRanking(project, id)
  expect({ columns: table.columns, scores, models }).toEqual({
    columns: ranking.table.columns,
    scores: ranking.scores,
    models: ranking.models,
  })
})

test('a row judged mislabelled teaches nothing, is still evaluated, and is forgiven once it is edited', async () => {
  const { project, rank } = newProject()
  const review = new Review(project, 'A', `rows:${(await rank()).id}`)
  const { item } = review.view()
  review.answer([{ ...item, verdict: 'mislabelled' }])
  expect(review.view().done).toBe(1)

  const { doubted, ranking } = await rank()
  const total = ({ positive, negative }) => positive + negative
  expect([doubted, total(ranking.models[0].scorer.sizes), total(ranking.evaluation.sizes)]).toEqual([
    1, 599, 600,
  ])

  const edited = DEMO.split('\n').map((text, index) => (index + 1 === item.content.line ? `X${text}` : text))
  expect((await rank(edited.join('\n'))).doubted).toBe(0)
})

test('fault: merging a ranking twice adds it once, with its suspects', async () => {
  const [ours, theirs] = [newProject(), newProject()]
  const { id } = await theirs.rank()
  await rankingsPart.merge(ours.project, theirs.project)
  await rankingsPart.merge(ours.project, theirs.project)
  const [merged, ...others] = listRankings(ours.project)
  expect(others).toEqual([])
  const firstSuspect = (project, run) => new Review(project, 'A', `rows:${run}`).view().item
  expect(firstSuspect(ours.project, merged.id)).toEqual(firstSuspect(theirs.project, id))
})
