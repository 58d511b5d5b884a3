export interface Confusion {
  tp: number
  fp: number
  fn: number
  tn: number
}

/** A score is null where its denominator is zero. */
export interface Scores {
  precision: number | null
  recall: number | null
  f: number | null
  accuracy: number | null
}

export const emptyConfusion = (): Confusion => ({ tp: 0, fp: 0, fn: 0, tn: 0 })

export function confusionCell(predicted: boolean, actual: boolean): keyof Confusion {
  if (predicted) return actual ? 'tp' : 'fp'
  return actual ? 'fn' : 'tn'
}

export function confusionOf(pairs: Iterable<{ predicted: boolean; actual: boolean }>): Confusion {
  const confusion = emptyConfusion()
  for (const { predicted, actual } of pairs) confusion[confusionCell(predicted, actual)]++
  return confusion
}

export function sumConfusions(parts: Iterable<Confusion>): Confusion {
  const total = emptyConfusion()
  for (const { tp, fp, fn, tn } of parts) {
    total.tp += tp
    total.fp += fp
    total.fn += fn
    total.tn += tn
  }
  return total
}

export const share = (part: number, whole: number) => (whole === 0 ? null : part / whole)

export function scoresOf({ tp, fp, fn, tn }: Confusion): Scores {
  return {
    precision: share(tp, tp + fp),
    recall: share(tp, tp + fn),
    f: share(2 * tp, 2 * tp + fp + fn),
    accuracy: share(tp + tn, tp + fp + fn + tn),
  }
}
