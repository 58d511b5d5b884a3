import { mix32 } from '../random'
import type { Labels } from './column'
import { classSizes } from './counts'

/** About `count` labelled rows, or all of them if there are no more, scattered by a hash of their position. */
export function sampleRows(labels: Labels, count: number, { balanced = false } = {}): Int32Array {
  const { positive, negative } = classSizes(labels)
  const shareOf = (own: number, other: number) =>
    balanced ? Math.max(count / 2, count - other) / own : count / (own + other)
  const limits = [shareOf(negative, positive) * 2 ** 32, shareOf(positive, negative) * 2 ** 32]
  const rows: number[] = []
  for (let row = 0; row < labels.length; row++) {
    if (labels[row]! >= 0 && mix32(row) < limits[labels[row]!]!) rows.push(row)
  }
  return new Int32Array(rows)
}

export const labelsAt = (labels: Labels, rows: Int32Array): Labels =>
  new Int8Array(rows.length).map((_, at) => labels[rows[at]!]!)
