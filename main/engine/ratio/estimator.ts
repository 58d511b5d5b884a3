export interface ClassSizes {
  positive: number
  negative: number
}

/** log r(a) of the paper, for a value seen `positive` times in the class and `negative` times outside it. */
export const logRatioOf = (positive: number, negative: number, sizes: ClassSizes, lambda: number) =>
  Math.log((positive + 1) / (sizes.positive + 2) / ((negative + 1) / (sizes.negative + 2) + lambda))
