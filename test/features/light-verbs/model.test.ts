import { expect, test } from 'vitest'
import { undoLastAction } from '../../../main/core/log/record'
import {
  addForm,
  removePattern,
  resetPattern,
  saveNoun,
  savePattern,
} from '../../../main/features/light-verbs/lexicon/edit'
import { projectForms, projectLexicon } from '../../../main/features/light-verbs/lexicon/lexicon'
import { inducedRules, projectJudge } from '../../../main/features/light-verbs/model'
import { drawSample } from '../../../main/features/light-verbs/samples'
import { item, projectWith, record } from '../../support/paraphrases'
import { openProject } from '../../support/project'

const verdictOn = (project, text) => projectJudge(project).verdict(item(text))
const reading = (...forms) => ({ forms, arguable: [] })

test("the judge follows answers, another connection's included, and undo", async () => {
  const project = await projectWith()
  expect(verdictOn(project, '感動 を与える させる').synonymous).toBe(true)
  const other = openProject(project.path)
  record(other, ['感動 を与える させる no'])
  expect(verdictOn(project, '感動 を与える させる').score).toBe(0)
  expect(verdictOn(other, '感動 を与える させる').score).toBe(0)
  other.close()
  undoLastAction(project, { annotator: 'A', queue: 'learn' })
  expect(verdictOn(project, '感動 を与える させる').reason.kind).toBe('class')
})

test('a noun with no verb has none in any pattern', async () => {
  const project = await projectWith()
  projectJudge(project)
  record(project, ['意見 を求める no-verb'])
  expect(verdictOn(project, '意見 をする する')).toMatchObject({
    synonymous: false,
    reason: { kind: 'no-verb' },
  })
})

test('no form of a test candidate is learned from', async () => {
  const project = await projectWith({ 感動を与えた: 2, 観客が感動した: 1 })
  drawSample(project, { purpose: 'test' })
  const before = verdictOn(project, '満足 を与える させる')
  record(project, ['感動 を与える する yes', '感動 を与える させる no', '感動 を与える no-verb'])
  expect(verdictOn(project, '満足 を与える させる')).toEqual(before)
  expect(verdictOn(project, '感動 を与える させる').synonymous).toBe(true)
  expect(inducedRules(project)).toEqual([])
})

test('edits of patterns, nouns and forms take effect at once, and a pattern can be restored', async () => {
  const project = await projectWith()
  saveNoun(project, 'ｸﾞｸﾞり', { verb: 'ググる', classes: ['検索'] })
  savePattern(project, 'をおこなう', {
    ...reading('している'),
    rules: [{ nouns: [], classes: ['検索'], ...reading('してみる') }],
  })
  addForm(project, 'してみる', 'try')
  expect(verdictOn(project, '調査 を行う している').synonymous).toBe(true)
  expect(verdictOn(project, 'ググり を行う してみる').synonymous).toBe(true)
  expect(projectForms(project).at(-1).form).toBe('してみる')
  removePattern(project, 'を行う')
  expect(projectLexicon(project).patterns.has('を行う')).toBe(false)
  resetPattern(project, 'を行う')
  expect(verdictOn(project, '調査 を行う する').synonymous).toBe(true)
})

test('spellings of one verb leave a class together', async () => {
  const project = await projectWith()
  saveNoun(project, '取組', { classes: ['感情'] })
  expect(verdictOn(project, '取り組み を与える させる').reason).toMatchObject({ name: '感情' })
  expect(projectLexicon(project).classes.get('運用')).not.toContain('取り組み')
})

test('an edit that would not work is refused and changes nothing', async () => {
  const project = await projectWith()
  const before = projectLexicon(project)
  const rules = [{ nouns: [], classes: ['ない'], ...reading() }]
  expect(() => savePattern(project, '与える', { ...reading(), rules: [] })).toThrow('is not a pattern')
  expect(() => savePattern(project, 'を与える', { ...reading('りんご'), rules: [] })).toThrow('is not a form')
  expect(() => savePattern(project, 'を与える', { ...reading(), rules })).toThrow('no noun class called ない')
  expect(() => saveNoun(project, '動き', { verb: '動いた' })).toThrow('dictionary form')
  expect(projectLexicon(project)).toBe(before)
})

test("damaged edits in someone's file get a message", async () => {
  const project = await projectWith()
  project.setSetting('lexicon', { patterns: [['を行う', 5]] })
  expect(() => projectLexicon(project)).toThrow('lexicon edits are damaged')
})

test('induced rules follow answers and undo', async () => {
  const project = await projectWith()
  const nouns = () => inducedRules(project).flatMap(({ rules }) => rules.flatMap((rule) => rule.nouns))
  record(project, ['感動 を与える させる yes'])
  expect(nouns()).toEqual(['感動'])
  record(project, ['満足 を与える させる yes'])
  expect(nouns()).toEqual(['感動', '満足'])
  undoLastAction(project, { annotator: 'A', queue: 'learn' })
  expect(nouns()).toEqual(['感動'])
})
