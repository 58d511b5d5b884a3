// How well a system's numbers follow a gold on a scale, as figures of sums, which are quick to resample.

import { firstIndex, mean } from '../collections'
import type { Statistic } from './resampling'

const SCALE_MEASURES = ['mae', 'pearson', 'spearman'] as const
export type ScaleMeasure = (typeof SCALE_MEASURES)[number]

export const isScaleMeasure = (measure: string): measure is ScaleMeasure =>
  SCALE_MEASURES.some((each) => each === measure)

/** Sums over items of 1, x, y, x², y², xy and |x − y|, where x is the system's number and y the gold's. */
type Moments = Record<'n' | 'x' | 'y' | 'xx' | 'yy' | 'xy' | 'error', number>

const noMoments = (): Moments => ({ n: 0, x: 0, y: 0, xx: 0, yy: 0, xy: 0, error: 0 })

/** Equal values share their mean rank. */
function meanRanks(values: number[]): number[] {
  const sorted = Float64Array.from(values).sort()
  const reach = (isReached: (value: number) => boolean) =>
    firstIndex(sorted.length, (at) => isReached(sorted[at]!))
  return values.map((value) => (reach((each) => each >= value) + reach((each) => each > value)) / 2)
}

/** So that two systems' numbers can be swapped in a paired test, whatever their units. */
function standardised(values: number[]): number[] {
  const centre = mean(values)
  const spread = Math.sqrt(mean(values.map((value) => (value - centre) ** 2)))
  return values.map((value) => (spread > 1e-12 * Math.abs(centre) ? (value - centre) / spread : 0))
}

/** An item that the system lacks gets its mean answer, which tells nothing. Ranks are those among all the items. */
export function momentsByBlock(
  measure: ScaleMeasure,
  blocks: readonly { key: string; category: string }[][],
  answers: ReadonlyMap<string, string>,
): Moments[] {
  const items = blocks.flat()
  const usual = mean(items.flatMap(({ key }) => (answers.has(key) ? Number(answers.get(key)) : [])))
  if (Number.isNaN(usual)) return blocks.map(noMoments)
  const prepared = (values: number[]) =>
    measure === 'mae' ? values : standardised(measure === 'spearman' ? meanRanks(values) : values)
  const xs = prepared(items.map(({ key }) => Number(answers.get(key) ?? usual)))
  const ys = prepared(items.map(({ category }) => Number(category)))
  let at = 0
  return blocks.map(({ length }) => {
    const sums = noMoments()
    for (; sums.n < length; sums.n++, at++) {
      const [x, y] = [xs[at]!, ys[at]!]
      sums.x += x
      sums.y += y
      sums.xx += x * x
      sums.yy += y * y
      sums.xy += x * y
      sums.error += Math.abs(x - y)
    }
    return sums
  })
}

export const scaleStatistic =
  (measure: ScaleMeasure): Statistic<Moments> =>
  (blocks) => {
    let [n, x, y, xx, yy, xy, error] = [0, 0, 0, 0, 0, 0, 0]
    for (const sums of blocks) {
      n += sums.n
      x += sums.x
      y += sums.y
      xx += sums.xx
      yy += sums.yy
      xy += sums.xy
      error += sums.error
    }
    if (n === 0) return null
    if (measure === 'mae') return error / n
    const spread = Math.sqrt((n * xx - x * x) * (n * yy - y * y))
    return spread > 1e-6 * n ? (n * xy - x * y) / spread : null
  }
