import { expect, test } from 'vitest'
import {
  BASELINES,
  baselineScore,
  contextsOf,
  linSimilarity,
  skewSimilarity,
} from '../../../main/engine/paraphrase/baselines'
import { loadParser } from '../../../main/formats/dictionary'

const context = (counts) => new Map(Object.entries(counts))

function contextsAround(phrase, ...sentences) {
  return contextsOf(
    sentences.map((text) => ({
      parse: loadParser().parse(text),
      span: [text.indexOf(phrase), text.indexOf(phrase) + phrase.length],
    })),
  )
}

test('the measures match values worked out by hand', () => {
  const [source, target] = [context({ a: 3, b: 1 }), context({ a: 1, c: 1 })]
  expect(linSimilarity(source, target)).toBeCloseTo(4 / 6)
  // 0.75 ln(0.75 / 0.5025) + 0.25 ln(100) = 1.45165
  expect(skewSimilarity(source, target)).toBeCloseTo(Math.exp(-1.45165), 5)
  expect(skewSimilarity(source, source)).toBeCloseTo(1)
})

test('features leave out the phrase itself', () => {
  const { BOW, MOD } = contextsAround('影響を与え', '野菜の価格に影響を与えた猛暑')
  expect([...BOW.keys()]).toEqual(['野菜', '価格', '猛暑'])
  expect([...MOD.keys()]).toEqual(['<価格 に', '>猛暑'])
})

test.each(BASELINES)('%s prefers the phrase used in like contexts, and gives an unseen one 0', (model) => {
  const candidate = contextsAround('影響を与え', '猛暑が価格に影響を与えた。')
  const alike = baselineScore(model, candidate, contextsAround('影響し', '台風が価格に影響した。'))
  const unlike = baselineScore(model, candidate, contextsAround('影響され', '弟は友人に影響された。'))
  expect(alike).toBeGreaterThan(unlike)
  expect(baselineScore(model, candidate, contextsOf([]))).toBe(0)
})
