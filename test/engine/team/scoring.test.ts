import { expect, test } from 'vitest'
import { compareSystems, scoreSystem } from '../../../main/engine/metrics/systems'

const WORDS = { y: 'yes', n: 'no' }
const goldOf = (letters, unitSize = 1) =>
  letters.split('').map((letter, at) => ({
    key: String(at),
    unit: String(Math.floor(at / unitSize)),
    category: WORDS[letter],
  }))
const systemOf = (letters) =>
  new Map<string, string>(goldOf(letters).flatMap(({ key, category }) => (category ? [[key, category]] : [])))

test('an item that the system lacks counts as wrong', () => {
  const { answered, scores } = scoreSystem(goldOf('yyyynnnn'), systemOf('yyn-ynn-'), [
    'precision',
    'recall',
    'f',
    'accuracy',
  ])
  expect(answered).toBe(6)
  expect(scores.map(({ value }) => value)).toEqual([2 / 3, 2 / 4, 4 / 7, 4 / 8])
})

test('the same wins are significant over many units, and not over two', () => {
  const systems = [systemOf('n'.repeat(12)), systemOf('y'.repeat(12))] as const
  const [many] = compareSystems(goldOf('y'.repeat(12)), systems, ['accuracy'])
  const [two] = compareSystems(goldOf('y'.repeat(12), 6), systems, ['accuracy'])
  expect([many.difference, two.difference]).toEqual([1, 1])
  expect(many.p).toBeLessThan(0.01)
  expect(two.p).toBeCloseTo(0.5, 1)
})
