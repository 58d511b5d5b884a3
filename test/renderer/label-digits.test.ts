import { expect, test } from 'vitest'
import { withDigits } from '../../renderer/core/review/label-digits'

const keysOf = (labels: string[]) =>
  Object.fromEntries(withDigits(labels).map(({ label, digit }) => [label, digit]))

test.each([
  [['0', '1'], { 0: '0', 1: '1' }],
  [['4', '2'], { 4: '4', 2: '2' }],
  [['１', '2.0'], { '１': '1', '2.0': '2' }],
  [['neg', 'pos'], { neg: '1', pos: '2' }],
  [['-1', '0', '1'], { '-1': '9', 0: '0', 1: '1' }],
])('the keys of %j', (labels, keys) => expect(keysOf(labels)).toEqual(keys))

test.each([
  [['neg', 'pos'], 'mixed'],
  [['neg', 'pos'], '5'],
  [['1', '2', 'other'], '3'],
  [['1', '2', 'other'], 'blank'],
])('the keys of %j stay when %s is added', (labels, added) => {
  expect(keysOf([...labels, added])).toMatchObject(keysOf(labels))
})
