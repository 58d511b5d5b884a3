/** Past this many rows some answer is always near a tie, and the last digits would take hours. */
const EXACT_ROWS = 20_000
const LARGE_TOLERANCE = 0.1

export interface Tolerances {
  first: number
  last: number
  /** How far a score may be from its exact value, in multiples of the tolerance that it was fitted to. */
  doubt: number
}

/**
 * Fits more and more closely until no answer is in doubt, so labels are those of the exact solution at a
 * fraction of its cost. `fitTo` goes on from where it stopped, and returns how near a tie the nearest answer is.
 */
export function refineUntilSure(
  rows: number,
  { first, last, doubt }: Tolerances,
  fitTo: (tolerance: number) => number,
): void {
  if (rows > EXACT_ROWS) return void fitTo(LARGE_TOLERANCE)
  for (let tolerance = first; ;) {
    const needed = fitTo(tolerance) / doubt
    if (needed > tolerance || tolerance <= last) return
    tolerance = Math.max(last, tolerance / 10, 0.7 * needed)
  }
}
