import { expect, test } from 'vitest'
import { freezeGold } from '../../../main/core/freeze'
import { inducedRules } from '../../../main/features/light-verbs/model'
import { drawSample } from '../../../main/features/light-verbs/samples'
import operations from '../../../main/features/light-verbs/studies/operations'
import { latestStudy } from '../../../main/features/light-verbs/studies/studies'
import { projectWith, record } from '../../support/paraphrases'
import { run } from '../../support/project'

const { runComparison: compareJudges, runCurve: learningCurve } = operations.studies
const rowOf = ({ rows }, model, scope = 'all') =>
  rows.find((row) => row.model === model && row.scope === scope)

/** Tests 点検を行う and 感動を与える with する and させる each, after five training labels on を行う. */
async function judgedProject() {
  const verbs = { 係が点検した: 1, 係に点検させた: 1, 客が感動した: 1, 客を感動させた: 1 }
  const project = await projectWith({ 点検を行った: 3, 感動を与えた: 2, ...verbs })
  drawSample(project, { purpose: 'test' })
  record(
    project,
    ['調査', '検討', '研究', '分析', '審査'].map((n) => `${n} を行う する yes`),
  )
  record(project, ['点検 を行う する yes', '点検 を行う させる no', '感動 を与える no-form'])
  return project
}

test('the comparison on a test sample matches counts worked by hand', async () => {
  const result = await run(compareJudges, await judgedProject())
  expect(result.gold).toMatchObject({ source: 'test', candidates: 2, items: 4, positives: 1 })
  expect(rowOf(result, 'always-no')).toMatchObject({ tp: 0, fp: 0, fn: 1, tn: 3, accuracy: 0.75 })
  expect(rowOf(result, 'rules')).toMatchObject({ tp: 1, fp: 0, fn: 0, tn: 3 })
  expect(rowOf(result, 'default')).toMatchObject({ tp: 1, fp: 1, fn: 0, tn: 2, f: 2 / 3 })
  expect(rowOf(result, 'default', 'Any')).toMatchObject({ tp: 1, fp: 0, tn: 1 })
  expect(rowOf(result, 'default', 'no-rule')).toMatchObject({ tp: 0, fp: 1, tn: 1 })
})

test('without a test sample, no model is scored on a candidate that it learned from', async () => {
  const project = await projectWith()
  record(project, ['調査 をかじる してみる yes', '研究 を眺める してみる yes'])
  const result = await run(compareJudges, project)
  expect(result.gold.source).toBe('all')
  expect(['rules', 'default'].map((model) => rowOf(result, model).recall)).toEqual([0, 0])
  await expect(run(compareJudges, project, { gold: 'test' })).rejects.toThrow('draw a test sample')
})

test('a saved comparison goes stale with a new answer, and a frozen gold does not change', async () => {
  const project = await judgedProject()
  await freezeGold(project, 'v1', { kind: 'paraphrase' })
  await run(compareJudges, project)
  expect(latestStudy(project, 'paraphrase-comparison').isStale).toBe(false)
  record(project, ['点検 を行う させる yes'])
  expect(latestStudy(project, 'paraphrase-comparison').isStale).toBe(true)
  expect((await run(compareJudges, project)).gold.positives).toBe(2)
  expect((await run(compareJudges, project, { frozen: 'v1' })).gold).toMatchObject({
    version: 'v1',
    positives: 1,
  })
})

test('the learning curve shows the Any rule arrive with the fifth label', async () => {
  const { points } = await run(learningCurve, await judgedProject())
  const curveOf = (model) =>
    points.filter((point) => point.model === model).map(({ judgments, f }) => [judgments, f])
  expect(curveOf('rules')).toEqual([0, 1, 2, 3, 4, 5].map((judgments) => [judgments, judgments < 5 ? 0 : 1]))
  expect(curveOf('no-lexicon').slice(0, 2)).toEqual([
    [0, 0],
    [1, 1],
  ])
})

test('rules are induced from every yes, and from the noes of nouns that have none', async () => {
  const project = await projectWith()
  record(project, [
    '調査 を行う する yes',
    '調査 を行う される no',
    '調査会 を行う する no',
    '運動 を行う no-form',
    '点検 を行う する no',
    '開発 を行う する yes',
    '香り を行う する no',
  ])
  expect(inducedRules(project)[0].rules).toEqual([
    { form: 'NG', nouns: ['点検', '調査会', '運動', '香り'] },
    { form: 'する', nouns: ['調査', '開発'] },
  ])
})
