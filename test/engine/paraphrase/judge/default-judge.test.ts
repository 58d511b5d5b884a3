import fc from 'fast-check'
import { expect, test } from 'vitest'
import { scoresOf } from '../../../../main/engine/metrics/scores'
import { DefaultJudge } from '../../../../main/engine/paraphrase/judge/default-judge'
import { describeReason } from '../../../../main/engine/paraphrase/judge/verdict'
import { withoutLabels } from '../../../../main/engine/paraphrase/lexicon/lexicon'
import { learningFrom } from '../../../../main/engine/paraphrase/study/gold'
import { shippedLexicon } from '../../../../main/formats/shipped-lexicon'
import { confusionOn, labelledTriples, pairsOf } from '../../../support/lvc'
import { item, label } from '../../../support/paraphrases'
import { hasSharedData } from '../../../support/shared-data'

const lexicon = shippedLexicon()

function judgeAfter(labels: string[], base = lexicon, options = {}) {
  const judge = new DefaultJudge(base, options)
  for (const text of labels) judge.learn(label(text))
  return judge
}

const formsOf = (judge, text) =>
  judge.verdicts(item(text)).flatMap(({ form, synonymous }) => (synonymous ? form : []))

test.each([
  ['刺激 を与える', ['する']],
  ['感動 を与える', ['させる']],
  ['仕事 を与える', []],
  ['指導 を受ける', ['される', 'してもらう']],
  ['再点検 を行う', ['する']],
  ['机 を行う', []],
  ['調査 を食べる', []],
])('as shipped, %s takes %j', (text, forms) => {
  expect(formsOf(judgeAfter([]), text)).toEqual(forms)
})

test('it says which nouns a noun is like', () => {
  const { reason } = judgeAfter([]).verdict(item('失望 を与える させる'))
  expect(describeReason(reason)).toEqual({
    en: 'like 感動 and 満足, which take させる',
    ja: '「させる」になる「感動」「満足」に似ています',
  })
})

test('an answer overrides the lexicon, and withdrawing it brings the lexicon back', () => {
  const judge = judgeAfter(['感動 を与える させる no'])
  const asked = item('感動 を与える させる')
  expect(judge.verdict(asked)).toMatchObject({ synonymous: false, score: 0, reason: { kind: 'judged' } })
  judge.learn({ ...asked, answer: null })
  expect(judge.verdict(asked)).toEqual(judgeAfter([]).verdict(asked))
})

test('"no form fits" refuses every form but one that has its own yes', () => {
  expect(formsOf(judgeAfter(['指導 を受ける no-form']), '指導 を受ける')).toEqual([])
  expect(formsOf(judgeAfter(['指導 を受ける no-form', '指導 を受ける される yes']), '指導 を受ける')).toEqual(
    ['される'],
  )
})

test('answers carry over to the nouns of the same rule, and to no others', () => {
  const judge = judgeAfter(['感動 を与える させる no', '満足 を与える させる no'])
  const verdict = judge.verdict(item('失望 を与える させる'))
  expect(verdict.score).toBeCloseTo((0.93 * 2) / 4)
  expect(verdict.reason).toEqual({ kind: 'learned', like: ['感動', '満足'], form: 'させる', takes: false })
  expect(formsOf(judge, '助言 を与える')).toEqual(['する'])
})

test('one yes teaches an unknown pattern a form that nobody listed', () => {
  expect(formsOf(judgeAfter(['調査 をかじる してみる yes']), '研究 をかじる')).toEqual(['してみる'])
})

test('where judged nouns disagree, the most similar verb decides', () => {
  const near = new Set(['安心する 感動する', '作用する 影響する'])
  const divergence = (a, b) => (near.has(`${a} ${b}`) ? 0.2 : undefined)
  const judge = judgeAfter(['感動 を与える させる yes', '影響 を与える させる no'], withoutLabels(lexicon), {
    divergence,
  })
  expect(formsOf(judge, '安心 を与える')).toEqual(['させる'])
  expect(formsOf(judge, '作用 を与える')).toEqual([])
})

test("an unlisted pattern borrows a similar verb's forms, without proposing them", () => {
  const divergence = (a, b) => (a === '授かる' && b === '受ける' ? 0.3 : 1)
  const [best] = judgeAfter([], lexicon, { divergence }).verdicts(item('批判 を授かる'))
  expect(best).toMatchObject({ form: 'される', synonymous: false, reason: { pattern: 'を受ける' } })
})

test('learning answer by answer equals learning the last answers at once', () => {
  const nouns = ['感動', '満足', '影響', '助言']
  const onForm = fc.record({
    form: fc.constantFrom('する', 'させる'),
    answer: fc.constantFrom('yes', 'no', 'unsure', null),
  })
  const onCandidate = fc.record({ form: fc.constant(''), answer: fc.constantFrom('no-form', null) })
  const steps = fc.array(fc.tuple(fc.constantFrom(...nouns), fc.oneof(onForm, onCandidate)))
  const scores = (judge) =>
    [...nouns, '失望', '許可'].map((n) => judge.verdicts(item(`${n} を与える`)).map(({ score }) => score))
  const agrees = (list) => {
    const labels = list.map(([n, change]) => ({ n, c: 'を', v: '与える', ...change }))
    const stepwise = new DefaultJudge(lexicon)
    for (const each of labels) stepwise.learn(each)
    const last = [...new Map(labels.map((each) => [each.n + each.form, each])).values()]
    expect(scores(stepwise)).toEqual(scores(new DefaultJudge(lexicon, learningFrom(last))))
  }
  fc.assert(fc.property(steps, agrees), { seed: 1, numRuns: 60 })
})

test.skipIf(!hasSharedData)('as shipped it reaches F .87 on the labelled triples', () => {
  expect(scoresOf(confusionOn(judgeAfter([]), pairsOf(labelledTriples()))).f).toBeGreaterThan(0.87)
})
