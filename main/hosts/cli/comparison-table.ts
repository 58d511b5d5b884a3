import type { Comparison } from '../../engine/classify/comparison'

const points = (share: number) => `${share < 0 ? '' : '+'}${(100 * share).toFixed(1)}`

/** A row for each method, with a column for each ordered pair of domains. */
export function comparisonTable({ methods, baseline }: Comparison) {
  return Object.entries(methods).map(([name, { accuracy, pairs, difference, interval, isOracle }]) => ({
    method: name,
    ...Object.fromEntries(pairs.map((pair) => [`${pair.source}→${pair.target}`, pair.accuracy.toFixed(4)])),
    accuracy: accuracy.toFixed(4),
    [`points over ${baseline}`]: difference === null ? null : points(difference),
    '95% interval': interval && `${points(interval.low)} to ${points(interval.high)}`,
    '': isOracle ? 'oracle: scored on the labels that chose it' : '',
  }))
}
