import { expect, test } from 'vitest'
import { itemKey, parseItemKey, parsePattern, readItem } from '../../../main/engine/paraphrase/items'
import { shippedLexicon } from '../../../main/formats/shipped-lexicon'

test.each(['行う', '行なう', 'おこなう', ' 行う ', '行う\u200b', '行う\0'])('%j is 行う', (v) => {
  expect(readItem(shippedLexicon(), { n: '調査', c: 'を', v, form: 'する' }).v).toBe('行う')
})

test('NFD, half-width kana and kanji in a form give the same item', () => {
  const typed = { n: 'ｱﾄﾞﾊﾞｲｽ', c: 'が'.normalize('NFD'), v: '有る', form: 'し始める' }
  expect(readItem(shippedLexicon(), typed)).toEqual({
    n: 'アドバイス',
    c: 'が',
    v: 'ある',
    form: 'しはじめる',
  })
})

test('a key gives its item back', () => {
  const item = { n: '理解', c: 'が', v: '深まる', form: '深く+する' }
  expect(parseItemKey(itemKey(item))).toEqual(item)
})

test('a pattern is a particle and a dictionary form', () => {
  expect(parsePattern('をとる')).toEqual({ c: 'を', v: '取る' })
  expect(parsePattern('からなる')).toEqual({ c: 'から', v: 'なる' })
  expect(['与える', 'を', 'を与えた'].map(parsePattern)).toEqual([undefined, undefined, undefined])
})

test.each([
  ['行った', '行う'],
  ['行なった', '行う'],
  ['行いました', '行う'],
  ['行っている', '行う'],
  ['行い', '行う'],
  ['した', 'する'],
  ['しています', 'する'],
  ['与えて', '与える'],
  ['とった', '取る'],
  ['見送った', '見送る'],
  ['済ます', '済ます'],
  ['行わない', '行わない'],
])('説明を%s is 説明を%s', (v, verb) => {
  expect(readItem(shippedLexicon(), { n: '説明', c: 'を', v, form: 'する' }).v).toBe(verb)
})

test('an inflection that fits two verbs is refused', () => {
  expect(() => readItem(shippedLexicon(), { n: '説明', c: 'へ', v: 'かった', form: 'する' })).toThrow(
    'dictionary form',
  )
})
