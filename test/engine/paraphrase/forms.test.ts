import { expect, test } from 'vitest'
import { formParts, normalizeForm, phraseOf, readTypedForm } from '../../../main/engine/paraphrase/forms'
import { loadForms, parseForms } from '../../../main/formats/forms-file'

test.each([
  ['怒る', 'させる', '怒らせる'],
  ['誘う', 'されている', '誘われている'],
  ['見通す', 'できる', '見通せる'],
  ['考える', 'させようとする', '考えさせようとする'],
  ['学ぶ', 'したことがある', '学んだことがある'],
  ['動く', 'しなければならない', '動かなければならない'],
  ['生き残る', 'しようとする', '生き残ろうとする'],
  ['騒ぐ', 'してしまう', '騒いでしまう'],
  ['読む', 'しはじめる', '読みはじめる'],
  ['再建する', '繰り返し+する', '繰り返し再建する'],
  ['誘う', 'すぐに+してみる', 'すぐに誘ってみる'],
  ['読む', 'したい', '読みたい'],
  ['読む', 'しなおす', '読みなおす'],
  ['読む', 'すべきだ', '読むべきだ'],
  ['検討する', 'すべきだ', '検討すべきだ'],
  ['読む', 'せざるを得ない', '読まざるを得ない'],
])('%s + %s is %s', (verb, form, phrase) => expect(phraseOf(verb, form)).toBe(phrase))

test('every listed form can be read back from its phrase', () => {
  expect(loadForms().length).toBeGreaterThanOrEqual(26)
  for (const verb of ['検討する', '誘う', '話す', '学ぶ']) {
    for (const { form } of loadForms()) expect(readTypedForm(phraseOf(verb, form), verb)).toBe(form)
  }
})

test('a form has one spelling', () => {
  expect(['すぐに ＋ し始める', 'φ', '〜させる', 'できる'.normalize('NFD')].map(normalizeForm)).toEqual([
    'すぐに+しはじめる',
    'する',
    'させる',
    'できる',
  ])
})

test.each(['', 'passive', '深く+', '+する', 'し'])('"%s" is refused', (typed) => {
  expect(() => normalizeForm(typed)).toThrow('is not a form')
})

test('voice follows the ending', () => {
  expect(
    ['深く+させる', 'されている', 'していただく', 'してみる'].map((form) => formParts(form).voice),
  ).toEqual(['causative', 'passive', 'benefactive', 'active'])
})

test('a bad line of the list is named', () => {
  expect(() => parseForms('# note\nしてみる\tmood\ttry\nしたい\twish\n', 'forms.tsv')).toThrow(
    'forms.tsv:3: The kind',
  )
})
