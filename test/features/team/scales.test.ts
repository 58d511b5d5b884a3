import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import answering from '../../../main/core/answers/operations'
import operations from '../../../main/features/team/operations'
import scoring from '../../../main/features/team/systems/operations'
import publishing from '../../../main/features/team/publish/publish'
import { ERRORS, FIX, MEANING, pairsWorkspace } from '../../support/pairs-team'
import { run } from '../../support/project'
import { hasSharedData, sharedFile } from '../../support/shared-data'
import { merge, workspace } from '../../support/team'
import pairs from '../../../main/features/pairs/operations'

const { agreement, disputes, gold } = operations
const { systems } = scoring
const RATINGS = { 'own-0-0': [3, 4], 'own-0-1': [1, 4, 4], 'own-1-0': [2, 2], 'own-1-1': [1, 3] }
const verdicts = (rows) => Object.fromEntries(rows.map(({ id, verdict, value }) => [id, value ?? verdict]))

test('agreement names its level, and a question needs no digest', async () => {
  const { project, rate } = await pairsWorkspace([MEANING, ERRORS, FIX])
  await rate('meaning', RATINGS)
  await rate('errors', { 'own-0-0': ['added; lost', 'added'], 'own-0-1': ['none', 'none'] })
  await rate('fix', { 'own-0-0': ['one way', 'another way'], 'own-0-1': ['none', 'none'] })
  const figures = (question: string) => run(agreement.figures, project, { question })
  expect(await figures('Meaning')).toMatchObject({ kind: 'meaning', overall: { level: 'ordinal', items: 4 } })
  expect((await figures('errors')).overall).toMatchObject({ level: 'per-option', observed: 0.75 })
  expect((await figures('fix')).overall).toMatchObject({ level: 'changed-or-not', krippendorff: 1 })
  expect(await run(agreement.figures, project, { question: 'errors', by: 'group' })).toMatchObject([
    { group: 'added', observed: 1 },
    { group: 'lost', observed: 0.5 },
  ])
  await expect(figures('meening')).rejects.toThrow('no question is called meening (meaning, errors, fix)')
})

test('gold on a scale is a mean or a median, and one freeze holds every question', async () => {
  const { project, rate, copy } = await pairsWorkspace([MEANING, ERRORS, FIX])
  await rate('meaning', RATINGS)
  await rate('errors', { 'own-0-0': ['added; lost', 'added', 'none'] })
  await rate('fix', { 'own-0-0': ['b', 'a', 'none'] })
  const older = copy(project)
  expect(await run(gold.freeze, project, { name: 'v1' })).toMatchObject({
    kind: 'meaning, errors, fix',
    items: 6,
    averaged: 3,
    leftOut: 0,
  })
  await run(gold.freeze, project, { name: 'v2', question: 'meaning', average: 'median' })
  const labels = async (from, input) => verdicts(await run(gold.labels, from, input))
  const means = { 'own-0-0': '3.5', 'own-0-1': '3', 'own-1-0': '2', 'own-1-1': '2' }
  expect(await labels(project, { gold: 'v1', question: 'meaning' })).toEqual(means)
  expect(await labels(project, { gold: 'v2' })).toEqual({ ...means, 'own-0-1': '4' })
  expect(await labels(project, { question: 'errors' })).toEqual({ 'own-0-0': 'added' })
  expect(await labels(project, { question: 'fix' })).toEqual({ 'own-0-0': 'a' })
  await expect(labels(project, { gold: 'v2', question: 'fix' })).rejects.toThrow(
    'v2 does not hold fix (meaning)',
  )
  await merge(older, [project])
  expect(await run(gold.labels, older, { gold: 'v1' })).toEqual(
    await run(gold.labels, project, { gold: 'v1' }),
  )
})

test('adjudication takes the widest disagreements first, and a ruling replaces the mean', async () => {
  const { project, rate, table } = await pairsWorkspace([MEANING, ERRORS])
  await rate('meaning', RATINGS)
  await rate('errors', { 'own-0-1': ['added', 'lost'] })
  const open = await run(disputes.list, project)
  expect(open.map(({ question, votes }) => `${question} ${votes}`)).toEqual([
    'meaning 1,4,4',
    'meaning 1,3',
    'errors chosen:added,chosen:lost',
  ])
  expect(JSON.stringify(open)).not.toMatch(/own-|Secret|Hidden|@/)
  expect(await run(disputes.count, project, { close: true })).toBe(3)
  const file = table([
    { ...open[0], verdict: 1 },
    { ...open[2], answer: 'lost' },
  ])
  await run(disputes.addRulings, project, { file, annotator: 'S' })
  expect(await run(disputes.list, project)).toEqual([open[1]])
  expect(await run(gold.freeze, project, { name: 'v1' })).toMatchObject({ adjudicated: 2 })
  expect(verdicts(await run(gold.labels, project, { question: 'meaning' }))['own-0-1']).toBe('1')
})

test('systems are scored against a scale by correlation, and the report holds each question without text', async () => {
  const { project, rate, table, folder } = await pairsWorkspace([MEANING, FIX])
  await rate('meaning', { 'own-0-0': [1, 1], 'own-0-1': [1, 2], 'own-1-0': [3, 3], 'own-1-1': [4, 4] })
  await rate('fix', { 'own-0-0': ['TypedText', 'TypedText'] })
  await run(gold.freeze, project, { name: 'v1' })
  async function score(name: string, scores: number[]) {
    const file = table(
      ['own-0-0', 'own-0-1', 'own-1-0', 'own-1-1'].map((id, at) => ({ id, score: scores[at] })),
    )
    const scored = await run(systems.add, project, { file, name, question: 'meaning' })
    expect(scored.learnedFrom).toBe(0)
    return scored.scores.map(({ value }) => value && Number(value.toFixed(4)))
  }
  expect(await score('judge', [1.5, 2, 3.5, 4.5])).toEqual([0.5, 1, 1])
  // Pearson's r is scipy's.
  expect(await score('chrF', [10, 30, 20, 90])).toEqual([null, 0.7999, 0.8])
  const [, spearman] = await run(systems.compare, project, { first: 'chrF', second: 'judge' })
  expect(spearman.difference).toBeCloseTo(0.2)

  await run(publishing.publish, project, { folder: folder.path('report') })
  const read = (name: string) => readFileSync(folder.path(`report/${name}`), 'utf8')
  expect(read('report.html')).toMatch(/Level: ordinal[^]*Ordinal α[^]*Spearman[^]*Level: changed or not/)
  expect(
    read('release.jsonl')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toContainEqual(
    expect.objectContaining({
      id: 'own-0-1',
      system: 'HiddenRules',
      question: 'meaning',
      verdict: '1.5',
      basis: 'mean',
    }),
  )
  expect(read('release.jsonl') + read('report.html')).not.toMatch(
    /TypedText|either\/or|candidate \d|meaning@/,
  )
})

test('an export of answers comes back to the version of the question that they were given to', async () => {
  const { project, rate, folder, declare, copy } = await pairsWorkspace()
  const bare = copy(project)
  await rate('meaning', { 'own-0-0': [4] })
  const file = folder.path('answers.csv')
  await run(answering.answers.export, project, { file, questions: ['meaning'] })
  for (const each of [project, bare]) declare([{ ...MEANING, max: 5 }], each)
  await rate('meaning', { 'own-0-0': [5] })
  await run(answering.answers.add, bare, { file })
  const listed = async (from, input = {}) => [...(await answering.answers.list.run({ project: from }, input))]
  expect(await listed(project)).toMatchObject([
    { id: 'own-0-0', question: 'meaning', verdict: '5' },
    { id: 'own-0-0', question: 'meaning@1', verdict: '4' },
  ])
  expect(await listed(bare, { question: 'meaning@1' })).toMatchObject([{ verdict: '4' }])
})

test.skipIf(!hasSharedData)('JADES has the published α, and a gold label for every pair', async () => {
  const { project } = workspace()
  await run(pairs.add, project, { files: [sharedFile('pairs/jades.jsonl.gz')] })
  const { overall } = await run(agreement.figures, project, { question: 'meaning' })
  expect([overall.krippendorff.toFixed(3), overall.krippendorffNominal.toFixed(3)]).toEqual([
    '0.542',
    '0.241',
  ])
  expect(await run(gold.preview, project, { question: 'meaning' })).toMatchObject({ items: 600, leftOut: 0 })
})
