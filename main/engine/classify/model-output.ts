// What a user's own model says of instances, in the forms that the engine works with.
import { normaliseRows, type SparseMatrix } from '../algebra/sparse'
import { hashText } from '../random'
import type { Instance } from './instance'

/** Any of the four may be missing. */
export interface ModelOutput {
  /** One for each of `labels`. Of a labelled instance they should be out-of-fold. */
  probabilities?: Float32Array
  labels?: readonly string[]
  prediction?: string
  embedding?: Float32Array
  /** The higher it is, or with `isLowFirst` the lower, the sooner someone should look at the instance. */
  score?: number
  isLowFirst?: boolean
}

export const OUTPUT_KINDS = ['probabilities', 'embedding', 'prediction', 'score'] as const

export type OutputKind = (typeof OUTPUT_KINDS)[number]

/** Likeliest first; of equals, the earliest. */
export const rankedLabels = ({ probabilities = new Float32Array(), labels = [] }: ModelOutput) =>
  Array.from(probabilities, (probability, at) => ({ label: labels[at]!, probability })).sort(
    (a, b) => b.probability - a.probability,
  )

export const predictedLabel = (output: ModelOutput) => output.prediction ?? rankedLabels(output)[0]?.label

/** A score, turned so that higher comes first. */
export const urgencyOf = ({ score, isLowFirst }: ModelOutput = {}) =>
  score !== undefined && isLowFirst ? -score : score

/** The rows' probabilities in the columns of `labels`, scaled to sum to 1 there. A prediction alone is certain. */
export function probabilityTable(outputs: readonly ModelOutput[], labels: readonly string[]): Float64Array {
  const table = new Float64Array(outputs.length * labels.length)
  const columns = new Map(labels.map((label, at) => [label, at]))
  for (const [row, output] of outputs.entries()) {
    const chances = table.subarray(row * labels.length, (row + 1) * labels.length)
    const { probabilities = [1], labels: own = [] } = output
    let total = 0
    for (const [at, label] of (output.probabilities ? own : [output.prediction!]).entries())
      if (columns.has(label)) total += chances[columns.get(label)!] = probabilities[at]!
    for (let at = 0; at < chances.length; at++)
      chances[at] = total > 0 ? chances[at]! / total : 1 / labels.length
  }
  return table
}

/** A reviewer may have given a label that the model does not know. */
export const hasProbabilityOf = ({ probabilities, labels }: ModelOutput, label: string) =>
  probabilities !== undefined && labels!.includes(label)

/** Past this many numbers, embeddings are folded into fewer dimensions, which keeps their cosines nearly. */
const MOST_NUMBERS = 20_000_000
const FEWEST_DIMENSIONS = 64

/**
 * A row for each instance, empty where it has no embedding. They are centred before they are scaled to length 1,
 * since a language model's embeddings share one direction that would make all cosines alike.
 */
export function embeddingMatrix(instances: readonly Instance[]): SparseMatrix {
  const given = instances.flatMap(({ output }) => (output?.embedding ? [output.embedding] : []))
  const centre = new Float64Array(given[0]?.length ?? 0)
  for (const embedding of given)
    for (let at = 0; at < centre.length; at++) centre[at]! += embedding[at]! / given.length
  const columns = Math.min(
    centre.length,
    Math.max(FEWEST_DIMENSIONS, Math.floor(MOST_NUMBERS / given.length)),
  )
  const signs = centre.map((_, at) => (at < columns || hashText(String(at), 0) % 2 ? 1 : -1))

  const starts = new Int32Array(instances.length + 1)
  const indices = new Int32Array(given.length * columns).map((_, at) => at % columns)
  const values = new Float64Array(indices.length)
  for (const [row, { output: { embedding } = {} }] of instances.entries()) {
    const first = starts[row]!
    starts[row + 1] = first + (embedding ? columns : 0)
    if (!embedding) continue
    for (let at = 0; at < centre.length; at++)
      values[first + (at % columns)]! += signs[at]! * (embedding[at]! - centre[at]!)
    // One that lies at the centre has no direction to scale.
    values[first] ||= 1e-12
  }
  return normaliseRows({ rows: instances.length, columns, starts, indices, values })
}
