import { expect, test } from 'vitest'
import { parseNumber } from '../../main/engine/parse-number'

test.each([
  ['-1.5e2', '.', -150],
  [' １２．５ ', '.', 12.5],
  ['1,234.5', '.', 1234.5],
  ['1.234,5', ',', 1234.5],
  ['1\u00a0234,5', ',', 1234.5],
  ['12,5', '.', undefined],
  ['12.5', ',', undefined],
  ['0x10', '.', undefined],
  ['1e999', '.', undefined],
  ['▲8.7', '.', -8.7],
  ['△ 1,200', '.', -1200],
  ['50％', '.', 0.5],
  ['1億2,500万', '.', 125e6],
  ['(1,200)', '.', -1200],
  ['8.7-', '.', -8.7],
  ['3千', '.', 3000],
  ['1.1万', '.', 11_000],
  ['12人', '.', undefined],
  ['1-2', '.', undefined],
  ['', '.', undefined],
])('%j with the mark %j is %j', (text, mark, number) => {
  expect(parseNumber(text, mark)).toBe(number)
})
