import { getOrCreate, sum } from '../collections'
import { hashText, mix32 } from '../random'
import { categoryKey, type Column, isQuantity, type Labels } from './column'

/** A record that fills more of the table than this is a common case, and not one case copied. */
const GREATEST_SHARE = 1 / 8
/** A record that is this many times as frequent as chance would have it has been copied. */
const BEYOND_CHANCE = 100
/** Without copies, a row's record occurs about once more than chance predicts, for the row itself. */
const EXCESS_OF_COPIES = 1.5

const NUMBER = new Float64Array(1)
const NUMBER_BITS = new Int32Array(NUMBER.buffer)

function hashNumber(number: number): number {
  NUMBER[0] = number
  return mix32(NUMBER_BITS[0]!) ^ NUMBER_BITS[1]!
}

/** For each row, the first that has the same values, and how many such rows independent columns would give. */
function sameRows(columns: Column[], rowCount: number) {
  const [high, low] = [new Uint32Array(rowCount), new Uint32Array(rowCount)]
  const expected = new Float64Array(rowCount).fill(rowCount)
  for (const { values, codes, numbers } of columns) {
    const hashes = values
      .map(categoryKey)
      .map((key) => (isQuantity(key) ? hashNumber(Number(key)) : hashText(key)))
    const counts = new Int32Array(values.length)
    for (const code of codes) if (code >= 0) counts[code]!++
    for (let row = 0; row < rowCount; row++) {
      const code = codes[row]!
      const hash = code < 0 ? hashNumber(numbers![row]!) : hashes[code]!
      high[row] = mix32(high[row]! ^ hash)
      low[row] = mix32(low[row]! + hash + 1)
      expected[row]! *= (code < 0 ? 1 : counts[code]!) / rowCount
    }
  }
  const firstRows = new Map<number, number>()
  const keyOf = (row: number) => high[row]! * 2 ** 21 + (low[row]! >>> 11)
  const firsts = new Int32Array(rowCount).map((_, row) => getOrCreate(firstRows, keyOf(row), () => row))
  return { firsts, expected }
}

/**
 * For each row, the first row of which it is a copy in `columns`, or else itself. In a table of a few coarse columns
 * rows also agree by chance, and those are separate evidence. There they count as copies only if the table as a whole
 * repeats itself more than chance would, and mostly with the same label.
 */
export function originalRows(columns: Column[], labels: Labels): Int32Array {
  const { firsts, expected } = sameRows(columns, labels.length)
  const counts = new Int32Array(labels.length)
  const isMixed = new Uint8Array(labels.length)
  firsts.forEach((first, row) => {
    counts[first]!++
    if (labels[row] !== labels[first]) isMixed[first] = 1
  })
  const excess = firsts.reduce((total, first) => total + counts[first]! - expected[first]!, 0) / labels.length
  const isRepetitive =
    excess > EXCESS_OF_COPIES && sum(isMixed) < counts.filter((count) => count > 1).length / 2
  const most = GREATEST_SHARE * labels.length
  const isCopied = (first: number) =>
    counts[first]! <= most && (isRepetitive || counts[first]! > BEYOND_CHANCE * expected[first]!)
  return firsts.map((first, row) => (isCopied(first) ? first : row))
}
