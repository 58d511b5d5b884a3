import { expect, test } from 'vitest'
import { MAX_LINE_LENGTH } from '../../../main/features/corpus/analyze'
import { mekiki, mekikiJson } from '../../support/cli'
import { encode } from '../../support/encode'
import { scratch } from '../../support/vitest'

test('tokenize prints a line for each line, blank ones too', () => {
  const [first, blank, last] = mekikiJson(['tokenize', '-'], '😀"見た\r\n\r\n見た')
  expect(first.tokens).toEqual([
    { surface: '😀', start: 0, end: 1, pos: '記号', lemma: '😀' },
    expect.objectContaining({ surface: '"', start: 1, end: 2 }),
    { surface: '見', start: 2, end: 3, pos: '動詞', lemma: '見る' },
    { surface: 'た', start: 3, end: 4, pos: '助動詞', lemma: 'た' },
  ])
  expect(blank.tokens).toEqual([])
  expect(last.tokens[0]).toEqual({ surface: '見', start: 0, end: 1, pos: '動詞', lemma: '見る' })
})

test('tokenize prints readable words by default, and every field on request', () => {
  expect(mekiki(['tokenize', '-'], '雨が降る\n').stdout).toBe('雨/名詞 が/助詞 降る/動詞\n')
  const [{ tokens }] = mekikiJson(['tokenize', '-', '--details'], '降った')
  expect(tokens[0]).toMatchObject({ reading: 'フッ', pos1: '自立', conjugation_type: '五段・ラ行' })
})

test('triples reads Shift_JIS and gives spans', () => {
  const [{ triples }] = mekikiJson(
    ['triples', '-'],
    encode('新しい計画が多くの支持を得ました。\n', 'Shift_JIS'),
  )
  expect(triples).toMatchObject([
    { n: '計画', c: 'が', v: '得る', n_span: [3, 5], c_span: [5, 6], v_span: [12, 13] },
    { n: '支持', c: 'を', v: '得る', n_span: [9, 11], c_span: [11, 12], v_span: [12, 13] },
  ])
})

test('a file large enough for threads keeps its order', () => {
  const numbers = Array.from({ length: 100_000 }, (_, index) => index)
  const file = scratch().write('large.txt', numbers.map((number) => `${number}を足す\n`).join(''))
  expect(mekiki(['triples', file]).stdout).toBe(numbers.map((number) => `${number}-を-足す\n`).join(''))
}, 60_000)

test('a line past the limit is refused by its number', () => {
  const file = scratch().write('long.txt', `short\n${'a'.repeat(MAX_LINE_LENGTH + 1)}\n`)
  const { status, stderr } = mekiki(['tokenize', file])
  expect(status).toBe(1)
  expect(stderr).toContain('long.txt:2: a line is longer than the limit')
}, 60_000)
