import { expect, test } from 'vitest'
import { nearestNeighbours } from '../../../main/engine/classify/evidence'
import { contextOf, paperSpanFeatures } from '../../../main/engine/classify/features/context'
import { MatrixBuilder } from '../../../main/engine/classify/features/matrix-builder'
import { isEnglish } from '../../../main/engine/classify/features/words'
import { range } from '../../../main/engine/collections'
import { loadAnalyser, loadProblem } from '../../../main/features/training/classify/load-problem'

/** The span is in brackets. */
function instanceOf(marked: string) {
  const [before, span, after] = marked.split(/[[\]]/)
  const start = Array.from(before).length
  return { id: marked, text: before + span + after, start, end: start + Array.from(span).length }
}

async function paperFeatures(marked: string, thesaurus?) {
  const features: string[] = []
  const context = contextOf(instanceOf(marked), await loadAnalyser(true))
  paperSpanFeatures(context, (template, name) => void features.push(`${template}=${name}`), thesaurus)
  return features
}

test('e0 to e7 of a Japanese span', async () => {
  const thesaurus = new Map([
    ['洗う', ['2.3841']],
    ['石', ['1.5111']],
  ])
  expect(await paperFeatures('石を拾った兄が川で[手]を洗った。', thesaurus)).toEqual([
    'e0=手',
    'e1=名詞,一般',
    'e2=で',
    'e3=助詞,格助詞',
    'e4=を',
    'e5=助詞,格助詞',
    'e6=川',
    'e6=兄',
    'e6=拾っ',
    'e6=洗っ',
    'e7=2384',
    'e7=23841',
  ])
})

test('e0 to e6 of an English span', async () => {
  expect(await paperFeatures('She sat on the [Bank] of a river.')).toEqual([
    'e0=bank',
    expect.stringMatching(/e1=(NOUN|PROPN)/),
    'e2=the',
    'e3=DET',
    'e4=of',
    'e5=ADP',
    'e6=sat',
    'e6=river',
  ])
})

test.each([
  ['𠮷田が[影響]を与えた', '影響'],
  ['😀😀[影響]を与えた', '影響'],
  ['雨!!。[影響]を与えた', '影響'],
  [`${'ガラスが'.normalize('NFD')}[影響]を与えた`, '影響'],
  [`${'あ、'.repeat(500)}[影響]を与えた`, '影響'],
  ['😀 a  naïve\t[bank] loan', 'bank'],
  [`${'x'.repeat(500)} the [bank]`, 'bank'],
  ['皮を[剥]がした', '剥がし'],
  ['a [ ] b', ''],
])('fault: offsets count code points (%#)', async (marked, surface) => {
  expect((await paperFeatures(marked))[0]).toBe(`e0=${surface}`)
})

test('a text typed in NFD or half-width kana has the features of the clean one', async () => {
  const texts = ['ガス[会社]ですが', 'ガス[会社]ですが'.normalize('NFD'), 'ｶﾞｽ[会社]ですが']
  const neighbours = nearestNeighbours(await loadProblem(texts.map(instanceOf)), 0, [0, 1, 2], 5)
  expect(neighbours.map(({ similarity }) => similarity)).toEqual([expect.closeTo(1), expect.closeTo(1)])
})

test.each([
  ['A bank.', true],
  ['We stayed a week in 東京 with friends', true],
  ['console.log(JSON.stringify(value)) と書く', false],
  ['東京大学', false],
  ['123', false],
])('whether %s is English', (text, expected) => expect(isEnglish(text)).toBe(expected))

test('every different feature gets its own number, and keeps it', () => {
  const [builder, count] = [new MatrixBuilder(), 300_000]
  for (const at of range(2 * count).map((each) => each % count)) {
    const name = Math.floor(at / 6)
    builder.add(at % 2 ? 'odd' : 'even', at % 2 ? name : String(name), 1, (at % 3) - 1)
    if (at % 1000 === 999) builder.endRow()
  }
  const { columns, indices } = builder.finish()
  expect([columns, indices.length]).toEqual([count, 2 * count])
  expect(indices.every((column, at) => column === at % count)).toBe(true)
})

test('an English text is split the same way whatever was read before it', async () => {
  const before = await paperFeatures("last year's [bank] loan... went")
  await paperFeatures(`"year's," (year's) year's, Ch'tis... [a]`)
  expect(await paperFeatures('last year’s [bank] loan... went')).toEqual(before)
  expect(before).toContain("e2='s")
})
