import { expect, test } from 'vitest'
import { faultOf } from '../../main/engine/audit/garbled'
import { failingGroups, inBands, rareClasses } from '../../main/engine/audit/weak-spots'
import { range } from '../../main/engine/collections'
import { seededRandom } from '../../main/engine/random'
import { encode } from '../support/encode'

const misread = (text: string, written: string, read: string) =>
  new TextDecoder(read).decode(written === 'utf-8' ? Buffer.from(text) : encode(text, written))
const JAPANESE = 'これはとても使いやすい製品です。'

test.each([
  [misread(JAPANESE, 'utf-8', 'shift_jis'), 'mojibake'],
  [misread(JAPANESE, 'utf-8', 'windows-1252'), 'mojibake'],
  [misread(JAPANESE, 'Shift_JIS', 'windows-1252'), 'mojibake'],
  [misread(JAPANESE, 'EUC-JP', 'windows-1252'), 'mojibake'],
  [misread(JAPANESE, 'EUC-JP', 'shift_jis'), 'mojibake'],
  [misread('It isn’t bad', 'utf-8', 'windows-1252'), 'mojibake'],
  [misread('a small café', 'utf-8', 'windows-1252'), 'mojibake'],
  [misread(JAPANESE, 'Shift_JIS', 'utf-8'), 'lost-characters'],
  ['????は良い', 'lost-characters'],
  [' NaN ', 'empty'],
  ['-', 'empty'],
  ['Dull.<br /><br />Very dull.', 'markup'],
  ['fish &amp; chips', 'markup'],
  ['\\u3053\\u308c', 'markup'],
  ...[
    JAPANESE,
    'ﾎﾝﾄﾆ､ｲｲﾈ｡',
    'NÃO, « déjà vu » à São Paulo',
    'if a<b and c>d',
    'Why???',
    '👍',
    'None of it',
    'a\tb\r\nc',
  ].map((text) => [text, undefined]),
])('%s is %s', (text, fault) => expect(faultOf(text)).toBe(fault))

test('a class is rare under five instances, or under a tenth of an even share', () => {
  const rows = Object.entries({ a: 900, b: 60, c: 20, d: 2 }).flatMap(([label, size]) =>
    range(size).map(() => ({ label })),
  )
  expect(rareClasses(rows).map(([{ label }]) => label)).toEqual(['d', 'c'])
})

test('quantities are cut into fifths, and codes are left as they are', () => {
  expect(new Set(inBands([...range(50).map(String), undefined]))).toEqual(
    new Set(['0–9', '10–19', '20–29', '30–39', '40–49', undefined]),
  )
  expect(inBands(['1', '5', '1'])).toEqual(['1', '5', '1'])
})

function groupsFound(seed: number, rateInFirst: number) {
  const random = seededRandom(seed)
  const facets = range(5).map(() => ({ values: range(600).map(() => String(Math.floor(10 * random()))) }))
  const rows = facets[0].values.map((value) => ({
    word: '',
    label: 'a',
    predicted: random() < (value === '0' ? rateInFirst : 0.2) ? 'b' : 'a',
    isCounted: true,
  }))
  return failingGroups(rows, facets).map(({ facet, value }) => `${facets.indexOf(facet)} ${value}`)
}

test('a failing group is found among fifty, and chance alone seldom gives one', () => {
  expect(groupsFound(0, 0.55)).toEqual(['0 0'])
  expect(range(200).filter((seed) => groupsFound(seed, 0.2).length > 0).length).toBeLessThanOrEqual(14)
})
