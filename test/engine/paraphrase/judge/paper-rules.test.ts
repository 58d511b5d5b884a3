import { expect, test } from 'vitest'
import { RuleJudge } from '../../../../main/engine/paraphrase/judge/paper-rules'
import { learningFrom } from '../../../../main/engine/paraphrase/study/gold'
import { shippedLexicon } from '../../../../main/formats/shipped-lexicon'
import { item, label } from '../../../support/paraphrases'

const GIVE = { c: 'を', v: '与える' }
const FIVE = ['影響', '刺激', '許可', '助言', '注意'].map((n) => `${n} する yes`)

const withPattern = (text: string) => text.replace(' ', ' を与える ')
const rulesFrom = (labels: string[], options = {}) =>
  new RuleJudge(shippedLexicon(), { ...learningFrom(labels.map(withPattern).map(label)), ...options })
const accepts = (judge, text) => judge.isSynonymous(item(withPattern(text)))

test.each([
  ['one form, five nouns', FIVE, 'Any', ['する']],
  ['one form, four nouns', FIVE.slice(1), 'Instance', ['する']],
  ['only NG', ['仕事 no-form'], 'Any', ['NG']],
  ['two forms', [...FIVE, '感動 させる yes'], 'Class', ['する', 'させる']],
  ['a form and NG', [...FIVE, '仕事 no-form'], 'Class', ['する', 'NG']],
  ['a noun that refuses the one form', [...FIVE, '仕事 する no'], 'Class', ['する', 'NG']],
  ['a noun that refuses only another form', [...FIVE, '保護 される no'], 'Any', ['する']],
  ['a noun with no verb', [...FIVE, '機会 no-verb'], 'Any', ['する']],
])('%s', (_, labels, type, forms) => {
  const ruleSet = rulesFrom(labels).rulesOf(GIVE)
  expect([ruleSet.type, ruleSet.rules.map(({ form }) => form)]).toEqual([type, forms])
})

test('unsure answers make no rule', () => {
  expect(rulesFrom(['影響 する unsure']).rulesOf(GIVE)).toBeNull()
})

test('Any accepts every noun that has a verb, Instance only its own, and neither another form', () => {
  const any = rulesFrom([...FIVE, '機会 no-verb'])
  expect(['保護 する', '保護 させる', '機会 する'].map((text) => accepts(any, text))).toEqual([
    true,
    false,
    false,
  ])
  const instance = rulesFrom(['影響 する yes'])
  expect(['影響 する', '保護 する'].map((text) => accepts(instance, text))).toEqual([true, false])
})

test('Class follows the least divergent noun, or the largest rule for an unknown verb', () => {
  const known = { '安心する 感動する': 0.3, '安心する 影響する': 0.6, '作業する 仕事する': 0.1 }
  const judge = rulesFrom([...FIVE, '感動 させる yes', '仕事 no-form'], {
    divergence: (a, b) => known[`${a} ${b}`],
  })
  const formsOf = (n) => ['する', 'させる'].filter((form) => accepts(judge, `${n} ${form}`))
  expect(['安心', '作業', '保護', '感動'].map(formsOf)).toEqual([['させる'], [], ['する'], ['させる']])
})

test("a chosen type replaces the pattern's induced one", () => {
  expect(accepts(rulesFrom(['影響 する yes'], { types: new Map([['を与える', 'Any']]) }), '保護 する')).toBe(
    true,
  )
})
