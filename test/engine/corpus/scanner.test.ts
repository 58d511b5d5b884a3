import { expect, test } from 'vitest'
import { Scanner } from '../../../main/engine/corpus/scanner'
import { batchOf, HIT_STRIDE } from '../../../main/engine/corpus/source-counts'
import { unpackSpan } from '../../../main/engine/corpus/tally'
import { phraseOf } from '../../../main/engine/paraphrase/forms'
import { loadParser } from '../../../main/formats/dictionary'
import { loadForms, shippedLexicon } from '../../../main/formats/shipped-lexicon'

const forms = [...loadForms().map(({ form }) => form), 'してみる']
const scanner = new Scanner(loadParser(), { lexicon: shippedLexicon(), forms })
const strings = []

function scan(text, name) {
  const scanned = scanner.scan(batchOf([{ text, line: 1 }]))
  strings.push(...scanned.newStrings)
  return Array.from({ length: scanned[name].length / HIT_STRIDE }, (_, index) => {
    const [key, , span, isFinal] = scanned[name].subarray(index * HIT_STRIDE)
    const { start, end } = unpackSpan(span)
    return [strings[key].replaceAll('\t', ' '), Array.from(text).slice(start, end).join(''), isFinal === 1]
  })
}

test('candidates are found anywhere, in one spelling; only the last is sentence-final', () => {
  expect(scan('調査を行なって、影響をあたえた。', 'candidates')).toEqual([
    ['を 行う 調査', '調査を行なっ', false],
    ['を 与える 影響', '影響をあたえ', true],
  ])
  expect(scan('影響を市場に与えた。', 'candidates')).toEqual([['を 与える 影響', '影響を市場に与え', false]])
  expect(scan('犬に牛乳を与え、計画を食べた。', 'candidates')).toEqual([])
})

test.each(['𠮷田が影響を与えた', '雨!!。影響を与えた', '😀😀影響を与えた'])(
  'fault: the span in %s lands on 影響',
  (text) => {
    expect(scan(text, 'candidates')).toEqual([['を 与える 影響', '影響を与え', true]])
  },
)

test.each(['報道を情報源としている。', '運用を容易にする。', '負担を軽くする。', '結論を次のようにする。'])(
  '%s has no light verb',
  (text) => {
    expect(scan(text, 'candidates')).toEqual([])
  },
)

test.each([
  ['調査が行われた。', 'を 行う 調査', '調査が行わ'],
  ['健康に悪影響を与える。', 'を 与える 悪影響', '悪影響を与える'],
  ['業務の効率化を図る。', 'を 図る 効率化', '効率化を図る'],
  ['島の植民地化を進める。', 'を 進める 植民地化', '植民地化を進める'],
  ['意思決定を行う。', 'を 行う 決定', '決定を行う'],
])('%s counts as %s', (text, key, span) => {
  expect(scan(text, 'candidates')).toEqual([[key, span, true]])
})

test('an adverb before する leaves it a light verb', () => {
  expect(scan('説明をしっかりとする。', 'candidates')[0][0]).toBe('を する 説明')
})

test('NFD and half-width kana give the candidate of the clean text', () => {
  expect(scan('ﾃｽﾄを行う。', 'candidates')[0].slice(0, 2)).toEqual(['を 行う テスト', 'ﾃｽﾄを行う'])
  expect(scan('影響を及ぼす。'.normalize('NFD'), 'candidates')[0][0]).toBe('を 及ぼす 影響')
})

test.each(['説明する', '誘う', '調べる', '読む'])('every form of %s is recognised', (verb) => {
  // The potential of 調べる is spelt as its passive, and 読みだす is a verb of its own in the dictionary.
  const ambiguous = ['調べる できる', '読む しだす']
  const missed = forms
    .filter(
      (form) => !scan(`彼は${phraseOf(verb, form)}。`, 'phrases').some(([key]) => key === `${verb} ${form}`),
    )
    .filter((form) => !ambiguous.includes(`${verb} ${form}`))
  expect(missed).toEqual([])
})

test.each([
  ['説明しなかった。', '説明する する', '説明し'],
  ['説明されておりました。', '説明する されている', '説明されており'],
  ['説明されてしまった。', '説明する される', '説明され'],
  ['説明し始めた。', '説明する しはじめる', '説明し始め'],
  ['説明しなければなりません。', '説明する しなければならない', '説明しなければなりません'],
  ['説明していただいた。', '説明する してもらう', '説明していただい'],
])('%s is %s', (text, key, span) => {
  expect(scan(text, 'phrases')).toEqual([[key, span, false]])
})
