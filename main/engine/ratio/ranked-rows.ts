import { firstIndex } from '../collections'
import { kindOfLabel, UNLABELLED, valueAt } from './column'
import type { Ranking } from './ranking'

/** The scored rows from the highest score down; equal scores stay in the table's order. */
export function rankOrder(scores: Float64Array): Int32Array {
  const rows = Int32Array.from(scores.keys()).filter((row) => !Number.isNaN(scores[row]))
  return rows.sort((a, b) => scores[b]! - scores[a]! || a - b)
}

/** A row is a suspect if its own label is less likely than this, given its values and the classes' sizes. */
const SUSPECT_BELOW = 0.1

/** The labelled rows that score strongly against their own label, most strongly first. */
export function suspectsOf({ labels, scores, models }: Ranking): { row: number; doubt: number }[] {
  const { positive, negative } = models[0]!.scorer.sizes
  const priorLogOdds = Math.log(positive / negative)
  const suspects: { row: number; doubt: number }[] = []
  labels.forEach((label, row) => {
    const direction = label === 1 ? -1 : 1
    const doubt = 1 / (1 + Math.exp(-direction * (scores[row]! + priorLogOdds)))
    // In a rare class the odds alone are against every row, so the values must be against it too.
    if (label !== UNLABELLED && doubt > 1 - SUSPECT_BELOW && direction * scores[row]! > 1)
      suspects.push({ row, doubt })
  })
  return suspects.sort((a, b) => b.doubt - a.doubt)
}

export interface RowFilter {
  label?: 0 | 1
  /** Scores from this up, and scores under this. */
  from?: number
  under?: number
  /** Part of any cell, or the whole of a number in a column of very many. */
  search?: string
}

function rowsHolding({ table }: Ranking, search: string): Uint8Array {
  const fold = (text: string) => text.normalize('NFKC').toLowerCase()
  const [sought, number] = [fold(search), Number(search)]
  const found = new Uint8Array(table.lines.length)
  for (const { values, codes, numbers } of table.columns) {
    const holds = Uint8Array.from(values, (value) => Number(fold(value).includes(sought)))
    if (!numbers && !holds.includes(1)) continue
    for (let row = 0; row < codes.length; row++) {
      if (codes[row]! < 0 ? numbers![row] === number : holds[codes[row]!]) found[row] = 1
    }
  }
  return found
}

/** The places in `order` of the rows that pass a filter. */
export function filterPlaces(ranking: Ranking, order: Int32Array, filter: RowFilter): Int32Array {
  const { label, from = -Infinity, under = Infinity } = filter
  const { labels, scores } = ranking
  const search = filter.search?.trim()
  const found = search ? rowsHolding(ranking, search) : undefined
  const firstBelow = (score: number) => firstIndex(order.length, (place) => scores[order[place]!]! < score)
  const places = new Int32Array(order.length)
  let count = 0
  for (let place = firstBelow(under), end = firstBelow(from); place < end; place++) {
    const row = order[place]!
    if (found?.[row] !== 0 && (label === undefined || labels[row] === label)) places[count++] = place
  }
  return places.subarray(0, count)
}

export const cellsOf = ({ table }: Pick<Ranking, 'table'>, row: number) =>
  table.columns.map((column) => valueAt(column, row))

const HISTOGRAM_BARS = 50

/** How many rows of each kind fall in equal stretches of the score. */
export function scoreHistogram({ scores, labels }: Ranking, order: Int32Array) {
  const least = scores[order.at(-1)!]!
  const width = (scores[order[0]!]! - least || 1) / HISTOGRAM_BARS
  const bars = Array.from({ length: HISTOGRAM_BARS }, (_, bar) => {
    return {
      from: least + bar * width,
      to: least + (bar + 1) * width,
      positive: 0,
      negative: 0,
      unlabelled: 0,
    }
  })
  for (const row of order) {
    const bar = bars[Math.min(HISTOGRAM_BARS - 1, Math.floor((scores[row]! - least) / width))]!
    bar[kindOfLabel(labels[row]!)]++
  }
  return bars
}
