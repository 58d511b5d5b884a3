// Student's t distribution, for any positive degrees of freedom.

/** Past this it is the normal distribution to five places. */
const MOST_FREEDOM = 1e6

/** Stirling's series, once the argument has been raised to where that is exact. */
const logGamma = (x: number): number =>
  x < 15
    ? logGamma(x + 1) - Math.log(x)
    : (x - 0.5) * Math.log(x) -
      x +
      Math.log(2 * Math.PI) / 2 +
      1 / (12 * x) -
      1 / (360 * x ** 3) +
      1 / (1260 * x ** 5)

/** The regularised incomplete beta function, by its continued fraction. */
function incompleteBeta(x: number, a: number, b: number): number {
  if (x > (a + 1) / (a + b + 2)) return 1 - incompleteBeta(1 - x, b, a)
  let [fraction, upper, lower] = [1, 1, 0]
  for (let step = 1, change = 0; Math.abs(change - 1) > 1e-13 && step < 5000; step++) {
    const half = Math.floor(step / 2)
    const term =
      (x * (step % 2 === 0 ? half * (b - half) : -(a + half) * (a + b + half))) /
      ((a + step - 1) * (a + step))
    upper = 1 + term / upper
    lower = 1 / (1 + term * lower)
    fraction *= change = upper * lower
  }
  const logBeta = logGamma(a) + logGamma(b) - logGamma(a + b)
  return Math.exp(a * Math.log(x) + b * Math.log1p(-x) - logBeta) / (a * fraction)
}

/** The chance of a value at least this far from 0, on either side. */
export function studentP(t: number, freedom: number): number {
  const capped = Math.min(freedom, MOST_FREEDOM)
  return incompleteBeta(capped / (capped + t * t), capped / 2, 0.5)
}

/** The distance from 0 whose two-sided chance is `p`. */
export function studentT(freedom: number, p = 0.05): number {
  let [low, high] = [0, 2]
  while (studentP(high, freedom) > p) [low, high] = [high, 2 * high]
  while (high - low > 1e-8 * high) {
    const middle = (low + high) / 2
    if (studentP(middle, freedom) > p) low = middle
    else high = middle
  }
  return high
}
