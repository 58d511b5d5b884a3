import { expect, test } from 'vitest'
import { Review } from '../../../main/core/review/review'
import { exportedRows, predictedRows } from '../../../main/features/training/data/export'
import { chooseDomains, testKeys } from '../../../main/features/training/data/roles'
import { analyse } from '../../../main/features/training/models/analyse'
import {
  evaluate,
  evaluationSettings,
  listEvaluations,
} from '../../../main/features/training/models/evaluations'
import { allFindings, currentAnalysis } from '../../../main/features/training/models/findings'
import { confusionOfWord } from '../../../main/features/training/models/outcomes'
import { overviewOf } from '../../../main/features/training/overview'
import { evidenceOn, LIVE_INSTANCES, liveEffect } from '../../../main/features/training/review/live'
import operations from '../../../main/features/training/review/operations'
import { lockTestSet, placedInstances } from '../../../main/features/training/state'
import { emptyProject } from '../../support/judgments'
import { run } from '../../support/project'
import { addRows, topicRows, unlabelled } from '../../support/topics'

const quiet = () => {}
const SOURCE = topicRows({ count: 150, domain: 'chat', wrong: 0.1 })
const TARGET = topicRows({ count: 60, domain: 'news', seed: 1 })
const decide = (project, input) => run(operations.review.decideAll, project, { annotator: 'A', ...input })
const undo = (project) => run(operations.review.undo, project, { annotator: 'A' })
const score = (project, settings = {}) => evaluate(project, evaluationSettings.parse(settings), quiet)

async function analysed(target = TARGET, source = SOURCE) {
  const project = emptyProject()
  await addRows(project, [...source, ...target])
  chooseDomains(project, { source: null, target: 'news' })
  lockTestSet(project, { size: 20, seed: 0 })
  await analyse(project, 0, quiet)
  return project
}

test('the queue starts with a wrong label, shows why, and goes on after a decision and a new analysis', async () => {
  const project = await analysed()
  const { item } = new Review(project, 'A', 'suspects:all').view()
  const row = SOURCE.find(({ id }) => id === item.content.id)
  expect(row.label).not.toBe(row.truth)
  expect(item.hint).toMatchObject({ suggested: row.truth, reasons: expect.arrayContaining(['mislabelled']) })
  const { neighbours, influenced } = await evidenceOn(project, item.key)
  expect(neighbours.filter(({ label }) => label === row.truth).length).toBeGreaterThan(1)
  expect(influenced.length).toBeGreaterThan(0)

  new Review(project, 'A', 'suspects:all').answer([{ ...item, verdict: 'relabel', value: row.truth }])
  expect(overviewOf(project).analysis.isBehind).toBe(true)
  await analyse(project, 0, quiet)
  expect(new Review(project, 'A', 'suspects:all').view()).toMatchObject({ done: 1, total: 150 })
  expect(exportedRows(project).find(({ id }) => id === row.id)).toMatchObject({
    label: row.truth,
    original_label: row.label,
    reason: 'probably mislabelled',
  })
})

test('a decision by filter spares earlier decisions, and is undone as one action', async () => {
  const project = await analysed()
  const before = exportedRows(project)
  const { added } = await decide(project, { reason: 'mislabelled', verdict: 'relabel' })
  const relabelled = exportedRows(project)
  expect(added).toBeGreaterThan(1)
  expect(relabelled.filter((row) => row.decision && row.label === row.truth)).toHaveLength(added)

  expect((await decide(project, { verdict: 'downweight', weight: 0.5 })).added).toBe(150 - added)
  await undo(project)
  expect(exportedRows(project)).toEqual(relabelled)
  await undo(project)
  expect(exportedRows(project)).toEqual(before)
})

test('no finding, figure or prediction but the oracle depends on a test label', async () => {
  const honest = await analysed()
  const locked = new Set(placedInstances(honest).flatMap(({ id, role }) => (role === 'test' ? id : [])))
  const spoilt = await analysed(TARGET.map((row) => (locked.has(row.id) ? { ...row, label: 'food' } : row)))
  const observe = async (project) => {
    const scored = await score(project, { leaveOneOut: true, classifier: 'svm' })
    const answers = project.all(
      "SELECT key, json_remove(answers, '$.oracle') FROM instance_outcomes WHERE run = ?",
      scored.id,
    )
    const predicted = await predictedRows(project, quiet)
    return {
      findings: [...allFindings(project).values()],
      effect: await liveEffect(project, 'instance', ''),
      predicted: predicted.map(({ probability }) => probability),
      training: exportedRows(project, { training: true }),
      answers,
    }
  }
  expect(locked.size).toBe(20)
  expect(await observe(spoilt)).toEqual(await observe(honest))
})

test('locked instances stay out of training when their domain becomes the source', async () => {
  const project = await analysed()
  chooseDomains(project, { source: 'news', target: 'chat' })
  expect(currentAnalysis(project)).toBeUndefined()
  expect(overviewOf(project).roles).toMatchObject({ source: { size: 40 }, unused: { size: 20 } })
})

test('the target is labelled with hints and the test set without, and only then is there a score', async () => {
  const project = await analysed(unlabelled(TARGET))
  expect(await score(project)).toBeNull()
  const useful = new Review(project, 'A', 'labelling:useful').view()
  expect(useful).toMatchObject({ total: 40, item: { hint: { suggested: expect.any(String) } } })
  expect(testKeys(project).has(useful.item.key)).toBe(false)

  const review = new Review(project, 'A', 'labelling:test')
  const { item } = review.view()
  expect(item.hint).toBeNull()
  expect(item.content.examples.map(({ label }) => label)).toEqual(['food', 'money', 'sport'])
  review.answer([{ ...item, verdict: 'label', value: 'a label that no model knows' }])
  const scored = await score(project)
  expect(scored.result).toMatchObject({ scored: 1, locked: 20, taught: 0 })
  expect(scored.result.systems.map(({ accuracy }) => accuracy)).toEqual([0, 0, 0, 0])
})

test('a run finds the gain from mending a class, records its settings, and goes stale after an edit', async () => {
  const swapped = SOURCE.map((row) => ({ ...row, label: row.truth === 'money' ? 'mony' : row.truth }))
  const project = await analysed(TARGET, swapped)
  lockTestSet(project, { size: 25, seed: 1 })
  await decide(project, { label: 'mony', verdict: 'relabel', to: 'money' })
  const scored = await score(project, { seed: 7 })
  const money = placedInstances(project).filter(
    ({ role, given }) => role === 'test' && given === 'money',
  ).length
  expect(scored.result.systems).toMatchObject([
    { system: 'baseline', accuracy: (45 - money) / 45 },
    { system: 'weighted', change: { verdict: 'none' } },
    { system: 'cleaned', accuracy: 1, change: { won: money, lost: 0, verdict: 'gain' } },
    { system: 'taught' },
    { system: 'majority', change: null },
  ])
  const { labels, counts } = confusionOfWord(project, { run: scored.id, system: 'baseline', word: '' })
  expect(counts[labels.indexOf('money')][labels.indexOf('mony')]).toBe(money)
  expect(listEvaluations(project)).toMatchObject([{ seed: 7, isStale: false, settings: { target: 'news' } }])
  await decide(project, { label: 'food', verdict: 'misleading' })
  expect(listEvaluations(project)[0].isStale).toBe(true)
})

test('fault: a single class, a class of one and a word with no source all give a result', async () => {
  const source = [
    ...SOURCE.slice(0, 9).map((row) => ({ ...row, word: 'single', label: 'food' })),
    ...SOURCE.slice(9, 13).map((row) => ({ ...row, word: 'tiny' })),
  ]
  const target = TARGET.map((row, at) => ({ ...row, word: ['single', 'tiny', 'new', 'new'][at % 4] }))
  const project = await analysed(target, source)
  const scored = await score(project, { leaveOneOut: true })
  expect(scored.result.scored).toBe(20)
  expect(new Review(project, 'A', 'suspects:all:tiny').view().total).toBe(4)
  expect(confusionOfWord(project, { run: scored.id, system: 'baseline', word: 'new' }).labels).toContain('')
})

test('a word too large to retrain at once still has neighbours for its first suspects', async () => {
  const project = await analysed(TARGET, topicRows({ count: LIVE_INSTANCES, domain: 'chat', wrong: 0.02 }))
  const { item } = new Review(project, 'A', 'suspects:all').view()
  expect(await evidenceOn(project, item.key)).toMatchObject({ scope: 'nearby', neighbours: { length: 4 } })
  expect(await liveEffect(project, 'instance', '')).toEqual({ word: '', figures: null })
})
