import { expect, test } from 'vitest'
import { mekiki } from '../../support/cli'
import { scratch } from '../../support/vitest'

const RAIN = '昨日からの長雨が運動会の日程に大きな影響を与えた。'

test('`duplicates` names each twin, in its own file or another, and lists a row with no text', () => {
  const folder = scratch()
  const file = folder.write('a.csv', `id,text\r\na,${RAIN}\r\nb,別の話です。\r\nc,\r\nd,なお、${RAIN}\r\n`)
  const pairsOf = ({ stdout }) =>
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
      .map(({ id, twin }) => id + twin)
  const within = mekiki(['duplicates', file, '--json'])
  expect(pairsOf(within)).toEqual(['ad', 'da'])
  expect(within.stderr).toContain('a.csv:4: row left out')
  const against = mekiki(['duplicates', file, '--against', '-', '--json'], '{"id":"x","text":"別の話です"}\n')
  expect(JSON.parse(against.stdout)).toEqual({ id: 'b', twin: 'x', similarity: 1 })
})
