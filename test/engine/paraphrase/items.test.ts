import { expect, test } from 'vitest'
import { itemKey, normalizeItem, parseItemKey, parsePattern } from '../../../main/engine/paraphrase/items'

test.each(['行う', '行なう', 'おこなう', ' 行う ', '行う\u200b', '行う\0'])('%j is 行う', (v) => {
  expect(normalizeItem({ n: '調査', c: 'を', v, form: 'する' }).v).toBe('行う')
})

test('NFD, half-width kana and kanji in a form give the same item', () => {
  const typed = { n: 'ｱﾄﾞﾊﾞｲｽ', c: 'が'.normalize('NFD'), v: '有る', form: 'し始める' }
  expect(normalizeItem(typed)).toEqual({ n: 'アドバイス', c: 'が', v: 'ある', form: 'しはじめる' })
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
