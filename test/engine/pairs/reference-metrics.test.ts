// The expected figures were printed by sacreBLEU 2.6.0, and by `corpus_sari` of EASSE.
import { expect, test } from 'vitest'
import { isJapanese, words13a } from '../../../main/engine/pairs/metric-words'
import {
  addCounts,
  emptyCounts,
  referenceCounts,
  type ReferencedPair,
  referenceScores,
} from '../../../main/engine/pairs/reference-metrics'
import { loadTokenizer } from '../../../main/formats/dictionary'

const countsOf = (pair: ReferencedPair) => referenceCounts(pair, loadTokenizer)
const scoreSystem = (pairs: ReferencedPair[]) =>
  referenceScores(pairs.map(countsOf).reduce(addCounts, emptyCounts()), 'system')
const against = (candidate: string, ...references: string[]) => ({ source: '', candidate, references })

test('a system with two references scores as in sacreBLEU and EASSE', () => {
  const { chrf, bleu, sari } = scoreSystem([
    {
      source: 'About 95 species are currently accepted.',
      candidate: 'About 95 you now get in.',
      references: ['About 95 species are currently known.', '95 species are now accepted.'],
    },
    {
      source: 'The cat, perched on the mat, is 3-4 years old.',
      candidate: 'The Cat sat on the mat &amp; is 3.5 years old.',
      references: ['The cat on the mat is 3-4 years old.', 'A cat sat on the mat. It is 3.5.'],
    },
  ])
  expect(chrf).toBeCloseTo(41.2688259, 6)
  expect(bleu).toBeCloseTo(26.1383127, 6)
  expect(sari).toBeCloseTo(47.8265232, 6)
})

test('chrF takes astral characters, odd spaces and empty texts as Python does', () => {
  const pairs = [
    against('𠮷野家で\u3000食べた😀\x85', '𠮷田家で食べた😀'),
    against('', '空'),
    against('a\ufeffb\x1fc', 'abc'),
  ]
  expect(scoreSystem(pairs).chrf).toBeCloseTo(57.9373987, 6)
  expect(scoreSystem([against('', '')])).toEqual({ chrf: 0, bleu: 0, sari: 0 })
})

test('a pair too short for 4-grams has a BLEU of its own, but a system of it has none', () => {
  const counts = countsOf(against('the cat', 'the cat sat'))
  expect(referenceScores(counts, 'pair').bleu).toBeCloseTo(60.653066, 6)
  expect(referenceScores(counts, 'system').bleu).toBe(0)
})

test('Japanese is cut into the same words whether or not it comes with spaces', () => {
  const spaced = scoreSystem([against('犬 が 庭 で 走っ て いる 。', '猫が庭で走っている。')])
  expect(spaced).toEqual(scoreSystem([against('犬が庭で走っている。', '猫が庭で走っている。')]))
  expect(spaced.bleu).toBeCloseTo(100 * ((7 / 8) * (6 / 7) * (5 / 6) * (4 / 5)) ** 0.25, 6)
})

test('the language is that of most of the text', () => {
  expect(isJapanese('The word 東京 means eastern capital.')).toBe(false)
  expect(isJapanese('Visual Studio Codeを使う')).toBe(true)
  expect(words13a('It costs $3.50, (or 3-4).')).toEqual('It costs $ 3.50 , ( or 3 - 4 ) .'.split(' '))
})
