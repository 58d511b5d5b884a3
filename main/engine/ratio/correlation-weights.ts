import { mean } from '../collections'
import type { Labels } from './column'
import { atRows, type Variable } from './counts'
import { labelsAt, sampleRows } from './sample'

/** Rows times pairs of attributes. Beyond it the information is measured on a sample. */
const WORK = 5e7
const FEWEST_ROWS = 1000
/** In a wider table, each attribute is compared with an even spread of this many others. */
const MOST_PARTNERS = 200

/** The rows in order of their level, and where each level's rows end. */
function groupedRows({ levels, size }: Variable) {
  const ends = new Int32Array(size + 1)
  for (const level of levels) ends[level + 1]!++
  for (let level = 1; level <= size; level++) ends[level]! += ends[level - 1]!
  const rows = new Int32Array(levels.length)
  levels.forEach((level, row) => (rows[ends[level]!++] = row))
  return { rows, ends: ends.subarray(0, size) }
}

/** H(A, B) for any B. Going through A's levels in turn needs no table of every combination. */
function jointEntropyWith(first: Variable): (second: Variable) => number {
  const { rows, ends } = groupedRows(first)
  return ({ levels, size }) => {
    const counts = new Int32Array(size)
    let [total, start] = [0, 0]
    for (const end of ends) {
      for (let at = start; at < end; at++) counts[levels[rows[at]!]!]!++
      for (; start < end; start++) {
        const level = levels[rows[start]!]!
        if (counts[level]! > 1) total += counts[level]! * Math.log(counts[level]!)
        counts[level] = 0
      }
    }
    return Math.log(rows.length) - total / rows.length
  }
}

/** Each value over the mean. Information that is all rounding error counts as none. */
const overMean = (values: number[]) => {
  const average = mean(values)
  return values.map((value) => (average > 1e-12 ? value / average : 0))
}

/** The paper's weights: sigmoid(relevance to the class − mean redundancy with the other attributes). */
export function correlationWeights(variables: Variable[], labels: Labels): number[] {
  const rows = sampleRows(labels, Math.max(FEWEST_ROWS, (2 * WORK) / variables.length ** 2))
  const attributes = variables.map((variable) => atRows(variable, rows))
  const classes = { levels: Int32Array.from(labelsAt(labels, rows)), size: 2 }
  const entropyOf = (variable: Variable) => jointEntropyWith(variable)(variable)
  const [classEntropy, entropies] = [entropyOf(classes), attributes.map(entropyOf)]

  const stride = Math.ceil(attributes.length / MOST_PARTNERS)
  const withOthers = attributes.map(() => 0)
  const withClass = attributes.map((attribute, k) => {
    const jointEntropy = jointEntropyWith(attribute)
    for (let j = (stride - (k % stride)) % stride; j < k; j += stride) {
      const information = entropies[k]! + entropies[j]! - jointEntropy(attributes[j]!)
      withOthers[j]! += information
      withOthers[k]! += information
    }
    return entropies[k]! + classEntropy - jointEntropy(classes)
  })
  const redundancy = overMean(withOthers)
  return overMean(withClass).map((relevance, k) => 1 / (1 + Math.exp(redundancy[k]! - relevance)))
}
