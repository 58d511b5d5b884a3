import fc from 'fast-check'
import { expect, test } from 'vitest'
import { layoutOf, RunningText } from '../../../main/engine/text/running-text'
import { MAX_SENTENCE_LENGTH, sentencesOf, splitSentences } from '../../../main/engine/text/sentences'

function read(text) {
  const lines = text.split('\n')
  const running = new RunningText(layoutOf(lines))
  return [...running.add(lines, 1), ...running.finish()]
}
const textsOf = (text) => read(text).map((sentence) => sentence.text)

test.each([
  ['　雨が降った。風も吹いた！本当か？', ['雨が降った。', '風も吹いた！', '本当か？']],
  ['彼は「行く。すぐだ。」と言った。次だ。', ['彼は「行く。すぐだ。」と言った。', '次だ。']],
  ['会議（定例。月一回)を開く。終わる。', ['会議（定例。月一回)を開く。', '終わる。']],
  ['1)調査（未完。2回目は明日だ。', ['1)調査（未完。', '2回目は明日だ。']],
  ['本当？と聞いた。えっ！？そうか。', ['本当？と聞いた。', 'えっ！？', 'そうか。']],
  ['値は3.5である．次に図２．１を示す．', ['値は3.5である．', '次に図２．１を示す．']],
  ['ﾃｽﾄを行う｡結果を見る｡', ['ﾃｽﾄを行う｡', '結果を見る｡']],
  ['--------', []],
])('%s is split at its sentence ends', (passage, sentences) => {
  expect(sentencesOf(passage)).toEqual(sentences)
})

test('sentences are slices of the passage, within the limit, and lose no letter', () => {
  const unit = fc.constantFrom(...Array.from('あ影a𠮷。！．「」（） 、'), 'い'.repeat(900), '𠮷'.repeat(700))
  const letters = (text) => text.replace(/\P{L}/gu, '')
  const property = fc.property(fc.string({ unit, maxLength: 60 }), (passage) => {
    let joined = ''
    splitSentences(passage, (text, offset) => {
      expect(passage.startsWith(text, offset)).toBe(true)
      expect(text.length).toBeLessThanOrEqual(MAX_SENTENCE_LENGTH)
      expect(text).not.toMatch(/\p{Surrogate}/u)
      joined += text
    })
    expect(letters(joined)).toBe(letters(passage))
  })
  fc.assert(property, { seed: 1, numRuns: 300 })
})

test('lines without a final 。 stay apart, even when they are equally long', () => {
  const lines = [
    '市は道路の調査を行った',
    '県は河川の点検を行った',
    '国は港湾の整備を進める',
    'はい。町も検査を行った',
  ]
  expect(textsOf(lines.join('\n'))).toEqual([...lines.slice(0, 3), 'はい。', '町も検査を行った'])
})

test('a heading is not joined to its paragraph', () => {
  const text =
    'はじめに\n　長雨は園芸に大きな影響を与えた。国は対策を急いでいる。\n\nおわりに\n　課題は多い。'
  expect(read(text).map(({ text: sentence, line }) => `${line}${sentence.slice(0, 2)}`)).toEqual([
    '1はじ',
    '2長雨',
    '2国は',
    '4おわ',
    '5課題',
  ])
})

test('stray breaks inside a paragraph are mended', () => {
  const text =
    '第一条\n\n　市長は、景観条例\n（令和元年条例第三号）第二条\nに定める調査を\n行う。\n\n２\n\n　次に進む。'
  expect(read(text)).toEqual([
    { text: '第一条', line: 1 },
    { text: '市長は、景観条例（令和元年条例第三号）第二条に定める調査を行う。', line: 3 },
    { text: '次に進む。', line: 10 },
  ])
})

test('a word cut by the only line break is mended', () => {
  expect(textsOf('急激な長雨は地方の園芸産業に大きな影\n響を与えた。')).toEqual([
    '急激な長雨は地方の園芸産業に大きな影響を与えた。',
  ])
})

test('English words keep the space that a break took', () => {
  const text = '    この文書の最初の版は Free Software\n    Foundation の支援を受けて作成され\n    た。'
  expect(textsOf(text)).toEqual(['この文書の最初の版は Free Software Foundation の支援を受けて作成された。'])
})

test('paragraphs wrapped at any width give the same sentences, each with the line it starts on', () => {
  const sentence = fc.constantFrom(
    '長雨は地方の園芸産業に大きな影響を与えた。',
    '委員会は「調査を行う。時期は未定だ。」と発表した。',
    '新型モデルの開発が着実に進展している。',
  )
  const paragraphs = fc.array(fc.array(sentence, { minLength: 4, maxLength: 9 }), {
    minLength: 4,
    maxLength: 8,
  })
  const property = fc.property(
    paragraphs,
    fc.integer({ min: 14, max: 40 }),
    fc.constantFrom('', '  '),
    (all, width, indent) => {
      const wrap = (text) => text.match(new RegExp(`.{1,${width}}`, 'g')).map((line) => indent + line)
      const lines = all.flatMap((sentences) => [...wrap(sentences.join('')), ''])
      const found = read(lines.join('\n'))
      expect(found.map(({ text }) => text)).toEqual(all.flat())
      for (const { text, line } of found) expect(lines[line - 1]).toContain(text[0])
    },
  )
  fc.assert(property, { seed: 1, numRuns: 300 })
})
