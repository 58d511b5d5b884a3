import { readdirSync, readFileSync } from 'node:fs'
import { promisify } from 'node:util'
import { gunzipSync } from 'node:zlib'
import fc from 'fast-check'
import kuromoji from 'kuromoji'
import { beforeAll, describe, expect, test } from 'vitest'
import { foldText } from '../../../main/engine/text/folding'
import { MAX_SPAN } from '../../../main/engine/text/tokenizer'
import { loadTokenizer } from '../../../main/formats/dictionary'
import { hasSharedData, sharedFile } from '../../support/shared-data'

const tokenizer = loadTokenizer()
const lemmas = (text) => tokenizer.tokenize(text).map((token) => token.lemma)
const PIECES =
  '影響 を 与え た 、 。 研究 する られ ない の は が コンピュータ ヴァヴィ ー abc Ｘ 12 三千 ! ( 鬱 鑫 ゑ ぁ α я 東京 都 行っ て いる'.split(
    ' ',
  )
const textOf = (pieces) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 30 }).map((parts) => parts.join(''))

describe('against kuromoji', () => {
  let oracle
  beforeAll(async () => {
    const builder = kuromoji.builder({ dicPath: 'node_modules/kuromoji/dict' })
    oracle = await promisify(builder.build.bind(builder))()
  }, 120_000)

  const theirs = (text) =>
    oracle.tokenize(text).map((token) => {
      const tag = [token.pos, token.pos_detail_1, token.pos_detail_2, token.pos_detail_3]
      const grammar = [...tag, token.conjugated_type, token.conjugated_form].join().replaceAll('*', '')
      const lemma = token.word_type === 'KNOWN' ? token.basic_form : token.surface_form
      return [token.surface_form, grammar, lemma, token.reading ?? ''].join()
    })
  const ours = (text) =>
    tokenizer
      .tokenize(text)
      .map(({ surface, pos, pos1, pos2, pos3, conjugationType, conjugationForm, lemma, reading }) =>
        [surface, pos, pos1, pos2, pos3, conjugationType, conjugationForm, lemma, reading].join(),
      )

  test('gives the same tokens on random text', () => {
    const property = fc.property(textOf([...PIECES, ' ', '　']), (text) => {
      expect(ours(text)).toEqual(theirs(text))
    })
    fc.assert(property, { seed: 1, numRuns: 1000 })
  }, 60_000)

  test.skipIf(!hasSharedData)(
    'gives the same tokens on real text of every genre',
    () => {
      for (const file of readdirSync(sharedFile('corpus')).filter((name) => name.endsWith('.gz'))) {
        const start = readFileSync(sharedFile(`corpus/${file}`)).subarray(0, 100_000)
        const lines = gunzipSync(start, { finishFlush: 2 }).toString().split('\n').slice(0, 500)
        // kuromoji folds nothing, and mishandles characters beyond 16 bits.
        const comparable = lines.filter(
          (line) => foldText(line) === line && !/[\p{M}\u{10000}-\u{10ffff}]/u.test(line),
        )
        expect(comparable.length).toBeGreaterThan(400)
        for (const line of comparable) expect(ours(line)).toEqual(theirs(line))
      }
    },
    120_000,
  )
})

test('tokens tile any text, with offsets in code points', () => {
  const awkward = [
    '😀',
    '𠮷',
    '\0',
    '\ud83d',
    '\udc00',
    '\u3099',
    'ｶ',
    'ﾞ',
    '\u200b',
    '\ufe0f',
    '\u{e0100}',
    '\n',
  ]
  const anyText = fc.oneof(textOf([...PIECES, ...awkward]), fc.string({ unit: 'binary' }))
  const property = fc.property(anyText, (text) => {
    const points = Array.from(text)
    let position = 0
    for (const { surface, start, end } of tokenizer.tokenize(text)) {
      expect([start, surface]).toEqual([position, points.slice(start, end).join('')])
      expect(end).toBeGreaterThan(start)
      position = end
    }
    expect(position).toBe(points.length)
  })
  fc.assert(property, { seed: 2, numRuns: 1000 })
})

test.each([
  ['𠮷田が影響を与えた', 3],
  ['雨!!。影響を与えた', 4],
  ['😀😀影響を与えた', 2],
])('fault: offsets land on 影響 in %s', (text, start) => {
  expect(tokenizer.tokenize(text)).toContainEqual(
    expect.objectContaining({ surface: '影響', start, end: start + 2 }),
  )
})

test.each([
  ['NFD', 'データがバグで壊れたcafé'.normalize('NFD'), 'データがバグで壊れたcafé'],
  ['half-width kana', 'ﾃﾞｰﾀをｺﾋﾟｰした｡', 'データをコピーした。'],
  ['radicals from a PDF', '調査を⾏う', '調査を行う'],
  ['invisible marks', '葛\u{e0100}藤が影\u200b響する', '葛藤が影響する'],
])('%s gives the lemmas of clean text', (_, written, clean) => {
  expect(lemmas(written)).toEqual(lemmas(clean))
})

test('a long line without punctuation is not cut inside a word', () => {
  const repeats = MAX_SPAN
  const found = lemmas('大きな影響を与える研究と'.repeat(repeats))
  expect(found.filter((lemma) => lemma === '与える')).toHaveLength(repeats)
  expect(found.filter((lemma) => lemma === '大きな')).toHaveLength(repeats)
})

// Quadratic time would take minutes here.
test.each(['ア', 'a', '1', 'あ', '鑫', '😀', '\u3099', '一'])('a flood of %s loses nothing', (character) => {
  const text = character.repeat(200_000)
  const tokens = tokenizer.scan(text)
  expect(tokens.surface(0, tokens.count)).toBe(text)
})

test('the dictionary lists entries by spelling and by tag', () => {
  const { dictionary } = tokenizer
  const lemmasOf = (entries) => entries.map((entry) => dictionary.lemma(entry))
  expect(lemmasOf(dictionary.entriesOf('行っ'))).toEqual(expect.arrayContaining(['行く', '行う']))
  expect(dictionary.entriesOf('存在しない語')).toEqual([])
  expect(lemmasOf(dictionary.entriesTagged((tag) => tag.pos1 === 'サ変接続'))).toContain('影響')
})
