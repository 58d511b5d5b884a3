import fc from 'fast-check'
import { expect, test } from 'vitest'
import { range } from '../../../main/engine/collections'
import { seededRandom } from '../../../main/engine/random'
import { valueAt } from '../../../main/engine/ratio/column'
import { readColumns, readTable } from '../../../main/formats/table/read-table'
import { scratch } from '../../support/vitest'

const ODD_LINES = ['', ',,', 'short', '"a,b",1,2', '"two\nlines",1,2', '"open,1,2', 'a,1,2,3', 'a,1,2\r']
const WORDS = ['a', '"b"', '同義', "'=1", '', ' ', 'abcdefgh', 'abcdefgi', 'long'.repeat(20), '007']

/** Several chunks of plain lines, with numbers too many to list, and the odd lines among them. */
function fileWith(odd, lineEnd) {
  const random = seededRandom(odd.length)
  const pick = (items) => items[Math.floor(random() * items.length)]
  const lines = range(25_000).map(() =>
    [pick(WORDS), (random() * 200 - 100).toFixed(pick([1, 3, 6])), pick(WORDS)].join(),
  )
  for (const [line, at] of odd) lines.splice(at, 0, line)
  return ['word,number,other', ...lines, ''].join(lineEnd).replaceAll(/-(0\.0+,)/g, '$1')
}

test('reading by column gives just what reading by row does', { timeout: 120_000 }, async () => {
  const folder = scratch()
  const odd = fc.array(fc.tuple(fc.constantFrom(...ODD_LINES), fc.nat(24_999)), { maxLength: 3 })
  const agrees = fc.asyncProperty(odd, fc.constantFrom('\n', '\r\n'), async (lines, lineEnd) => {
    const file = folder.write('a.csv', fileWith(lines, lineEnd))
    const [byRow, byColumn] = [await readTable(file), await readColumns(file)]
    const rows = Array.from(byColumn.lines, (line, row) => ({
      line,
      cells: byColumn.columns.map((column) => valueAt(column, row)),
    }))
    expect(byColumn.columns[1].numbers).toBeDefined()
    expect(byColumn.rejected).toEqual(byRow.rejected)
    expect(JSON.stringify(rows) === JSON.stringify(byRow.rows)).toBe(true)
  })
  await fc.assert(agrees, { seed: 3, numRuns: 3, endOnFailure: true })
})
