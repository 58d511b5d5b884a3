import { expect, test } from 'vitest'
import { formParts, normalizeForm, phraseOf, readTypedForm } from '../../../main/engine/paraphrase/forms'
import { loadForms, parseForms } from '../../../main/formats/shipped-lexicon'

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

test.each(
  'しんらいされる 信頼されるｘ ｘ信頼される 信頼されるあ 信頼sareru 信頼され 信頼される！ しはいされる していする しょうかいする できあいする 信頼するする'.split(
    ' ',
  ),
)('%s is no right form of 信頼する', (typed) =>
  expect(() => readTypedForm(typed, '信頼する')).toThrow('is not a form'),
)

test.each(
  `してみる しておく してくれる してあげる していただく していく してくる してやる してほしい してください してはならない したい したがる しない します しました
  した しなおす し直す しあう しきる しかねる しすぎる しやすい しうる しつつある しそうだ するようになる することにする するつもりだ せざるを得ない
  させられる させてもらう させていただく されてしまう されつつある されるようになる された できない できている したばかりだ しようと思う しながら 2回+する`.split(
    /\s+/,
  ),
)('%s can be typed', (form) => expect(readTypedForm(phraseOf('信頼する', form), '信頼する')).toBe(form))

test('a rare ending can be typed once it is listed', () => {
  expect(readTypedForm('信頼しとく', '信頼する', ['しとく'])).toBe('しとく')
})
