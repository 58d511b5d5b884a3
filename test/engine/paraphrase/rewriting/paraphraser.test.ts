import fc from 'fast-check'
import { expect, test } from 'vitest'
import { phraseOf } from '../../../../main/engine/paraphrase/forms'
import {
  findInPassage,
  exampleRewriter,
  SURE,
} from '../../../../main/engine/paraphrase/rewriting/paraphraser'
import { packageFile } from '../../../../main/formats/package-files'
import { rewritingResources, shippedParaphraser } from '../../../../main/formats/paraphraser'
import { loadForms } from '../../../../main/formats/shipped-lexicon'
import { linesOf, readMarked } from '../../../support/marked-sentences'

const paraphraser = shippedParaphraser()
const slice = (text, start, end) => Array.from(text).slice(start, end).join('')

test.each([
  '𠮷田が影響を与えた',
  '雨!!。影響を与えた',
  '😀😀影響を与えた',
  'ｶﾞｽが影響を与えた',
  '風が影響を与えた'.normalize('NFD'),
])('fault: the edits of %s land on 影響', (text) => {
  const [{ edits, text: rewritten }] = paraphraser.paraphrase(text)
  expect(edits.map(({ start, end }) => slice(text, start, end))).toEqual(['影響を与えた'])
  expect(edits.map(({ newStart, newEnd }) => slice(rewritten, newStart, newEnd))).toEqual(['影響した'])
  expect(rewritten).toBe(text.replace('を与えた', 'した'))
})

test('each construction is rewritten by itself, best first', () => {
  const rewrites = paraphraser.paraphrase('市は調査を行い、県から指導を受けた。')
  expect(rewrites.map(({ text }) => text)).toEqual(
    expect.arrayContaining(['市は調査し、県から指導を受けた。', '市は調査を行い、県から指導された。']),
  )
  expect(rewrites.map(({ score }) => score)).toEqual(rewrites.map(({ score }) => score).sort((a, b) => b - a))
})

test('a finding says why it has no rewrite', () => {
  expect(paraphraser.analyze('この調査を行った。')).toMatchObject([
    { forms: ['する'], rewrites: [], obstacle: 'modifier' },
  ])
  expect(paraphraser.analyze('社員に仕事を与えた。')).toMatchObject([{ n: '仕事', forms: [], rewrites: [] }])
})

test.each([
  'この単語は特別な意味を持つ。',
  '委員会は新しい結論を下した。',
  '演算装置が命令を実行する。',
  '参拝客はお守りを求める。',
  '彼は人前で歌うのに抵抗がある。',
  '同好会のクラブ化を受けて、部室が決まった。',
])('%s is left alone', (text) => {
  expect(paraphraser.paraphrase(text)).toEqual([])
})

test.each([
  ['当社は業務変革を進めていく。', '当社は業務を変革していく。'],
  ['経営陣が意思決定を行う。', '経営陣が意思決定する。'],
])('%s is offered in one reading', (text, rewritten) => {
  expect(paraphraser.paraphrase(text).map((rewrite) => rewrite.text)).toEqual([rewritten])
})

test('the score is of the sentence, so one phrase can be sure in one and doubtful in another', () => {
  const scoreIn = (text) => paraphraser.drafts(text)[0].rewrite.score
  expect(scoreIn('警察は事故の原因の調査を行った。')).toBeGreaterThan(SURE)
  expect(scoreIn('県は大型輸入果実残留農薬調査を行った。')).toBeLessThan(SURE)
  expect(paraphraser.analyze('この単語は特別な意味を持つ。')).toMatchObject([
    { rewrites: [], obstacle: 'doubt' },
  ])
})

test('the filter for speed loses no rewrite', () => {
  const marked = ['compounds', 'endings', 'modifiers', 'voice'].flatMap((name) =>
    linesOf(new URL(`cases/${name}.txt`, import.meta.url)),
  )
  const texts = [
    ...linesOf(packageFile('resources/demo/corpus.txt')),
    ...marked.map((line) => readMarked(line.split(' ')[1]).text),
  ]
  const lost = texts.filter(
    (text) =>
      paraphraser.paraphrase(text).length !==
      paraphraser.analyze(text).flatMap(({ rewrites }) => rewrites).length,
  )
  expect(lost).toEqual([])
})

test('an example takes every listed form, right or wrong', () => {
  for (const { form } of loadForms()) {
    const rewritten = exampleRewriter(rewritingResources(), '彼に誘いをかける。', {
      n: '誘い',
      c: 'を',
      v: 'かける',
    })(form)
    expect(rewritten.text.slice(2)).toBe(`${phraseOf('誘う', form)}。`)
  }
})

test('an example is rewritten at the occurrence asked for, or not at all', () => {
  const item = { n: '調査', c: 'を', v: '行う', form: 'する' }
  const rewritten = (text, near = 0) =>
    exampleRewriter(rewritingResources(), text, item, { near })(item.form)?.text
  expect(rewritten('市が調査を行い、県も調査を行った。', 10)).toBe('市が調査を行い、県も調査した。')
  expect(rewritten('その調査を行った。')).toBeUndefined()
})

test('a passage is analysed by sentence, with offsets in code points', () => {
  const findings = findInPassage(paraphraser, '😀晴れた。調査を行った。\r\n\r\n　点検を行う。')
  expect(findings.map(({ sentence, offset }) => [sentence, offset])).toEqual([
    ['調査を行った。', 5],
    ['点検を行う。', 17],
  ])
})

test('on any string of words, the edits turn the text into the rewrite', () => {
  const words =
    '調査 影響 誘い 感動 ご 再 を が に は も の への と 、 。 「 」 （ ） 大きな 早急な 市長 行う 行わ れ た 与え 受け て ない ます あっ 😀 する'.split(
      ' ',
    )
  const piece = fc.constantFrom(...words, ' ', '調査を行っ', '影響を与え', '指導を受け')
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 14, size: 'max' }), (pieces) => {
      const text = pieces.join('')
      for (const { edits, text: rewritten } of paraphraser
        .analyze(text)
        .flatMap(({ rewrites }) => rewrites)) {
        const points = Array.from(text)
        for (const { start, end, text: inserted } of edits.toReversed())
          points.splice(start, end - start, inserted)
        expect(points.join('')).toBe(rewritten)
        expect(edits.every(({ start }, index) => index === 0 || start > edits[index - 1].end)).toBe(true)
      }
    }),
    { seed: 1, numRuns: 5000 },
  )
})
