import fc from 'fast-check'
import { expect, test } from 'vitest'
import { NO_KEY } from '../../../main/engine/text/triples'
import { loadParser } from '../../../main/formats/dictionary'
import { crossValidate } from '../../../scripts/attachment/cross-validate'
import { fitWeights } from '../../../scripts/attachment/fit'
import { readTreebank } from '../../../scripts/attachment/treebank'
import model from '../../../resources/models/attachment.json'
import { hasSharedData, sharedFile } from '../../support/shared-data'

const parser = loadParser()
const triplesOf = (text) => parser.parse(text).triples.map(({ n, c, v }) => n + c + v)

test.each([
  ['その映画は観客に大きな感動を与えた。', ['観客に与える', '感動を与える']],
  ['意見が一致した。', ['意見が一致する']],
  ['市場を活性化できる。', ['市場を活性化する']],
  ['犬と猫が走る。', ['猫が走る']],
  ['雨が降った。傘を買う。', ['雨が降る', '傘を買う']],
  ['町への道を探す。', ['道を探す']],
  ['計画について話す。', []],
  ['実験を何度も行った。', ['実験を行う']],
  ['学校に行った。', ['学校に行く']],
  ['影響 を 与える', ['影響を与える']],
  ['駅で買った本を読んだ。', ['駅で買う', '本を読む']],
  ['警察が事故の詳しい調査を行った。', ['警察が行う', '調査を行う']],
  ['住民に新しい制度を説明した。', ['住民に説明する', '制度を説明する']],
  ['駅に近い家を探す。', ['家を探す']],
  ['本を読んでおります。', ['本を読む']],
  ['', []],
])('%s has %j', (text, expected) => {
  expect(triplesOf(text)).toEqual(expected)
})

test('a triple tells its voice, its place and its compound noun', () => {
  const [first, second] = parser.parse('現地調査が行われ、報告を書かせた。').triples
  expect(first).toMatchObject({ v: '行う', voice: 'passive', sentenceFinal: false, compoundSpan: [0, 4] })
  expect(second).toMatchObject({ v: '書く', voice: 'causative', sentenceFinal: true, adjacent: true })
})

test('modifiers depend on their noun, past other modifiers', () => {
  const { bunsetsu } = parser.parse('警察は事故の詳しい調査をすぐに始めた。')
  expect(bunsetsu.map(({ head }) => head)).toEqual([5, 3, 3, 5, 5, -1])
})

test('NFD and half-width kana give clean triples with the offsets of the text as written', () => {
  const { triples } = parser.parse('ﾃﾞｰﾀが届いた'.normalize('NFD'))
  expect(triples).toMatchObject([
    { n: 'データ', c: 'が', v: '届く', nSpan: [0, 4], cSpan: [4, 6], vSpan: [6, 8] },
  ])
})

test('on any text bunsetsu tile the tokens, heads lie ahead, and keys agree with strings', () => {
  const pieces = '影響 を が に とも の は 与え た し できる 行っ 「 」 （ ） ), 、 。 化 鑫 1 高い お'.split(
    ' ',
  )
  const { dictionary } = parser.tokenizer
  const property = fc.property(
    fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: 'max' }),
    (parts) => {
      const text = parts.join('')
      const { tokens, bunsetsu, triples } = parser.parse(text)
      expect([0, ...bunsetsu.map(({ to }) => to)]).toEqual([
        ...bunsetsu.map(({ from }) => from),
        tokens.length,
      ])
      expect(bunsetsu.every(({ from, to, head }, index) => from < to && (head === -1 || head > index))).toBe(
        true,
      )
      const ids = parser.scan(text)
      triples.forEach(({ n, c, v, cSpan }, index) => {
        const [noun, verb] = [ids.nounKey(index), ids.verbKey(index)]
        expect(text.slice(...cSpan)).toBe(c)
        expect(noun === NO_KEY ? n : dictionary.word(noun)).toBe(n)
        expect(verb === NO_KEY ? v : dictionary.word(verb >> 1) + (verb & 1 ? 'する' : '')).toBe(v)
      })
    },
  )
  fc.assert(property, { seed: 3, numRuns: 2000 })
})

test('a line of 100,000 nouns and one verb is parsed', () => {
  expect(triplesOf(`${'本を'.repeat(100_000)}読む`).at(-1)).toBe('本を読む')
})

const treebanks = () =>
  ['gsd-dev', 'wikipedia-knp'].map((name) => readTreebank(sharedFile(`parse/${name}.jsonl`)))

test.skipIf(!hasSharedData)(
  'held-out F is at least .86 on each treebank',
  () => {
    for (const { f } of crossValidate(treebanks())) expect(f).toBeGreaterThan(0.86)
  },
  120_000,
)

test.skipIf(!hasSharedData)(
  'the shipped weights were fitted to the present features',
  () => {
    const weights = fitWeights(treebanks().flat())
    expect(weights.filter((weight, index) => Math.abs(weight - model.weights[index]) > 1)).toHaveLength(0)
  },
  120_000,
)
