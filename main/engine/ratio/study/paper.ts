import type { Condition, Setting } from './design'

type Figures = Record<string, (number | null)[]>

/** By estimator and λ. The columns are 100 bins 1:1, 100 bins 1:9, 1,000 bins 1:1 and 1,000 bins 1:9. */
const EXPERIMENT_1: Figures = {
  'baseline 0': [0.991, 0.986, 0.984, 0.981],
  'weighted 0': [0.992, 0.989, 0.988, 0.986],
  'conservative 0.0001': [0.99, 0.986, 0.983, 0.981],
  'conservative 0.001': [0.99, 0.985, 0.979, 0.975],
  'conservative 0.01': [0.987, 0.979, 0.959, 0.926],
  'both 0.0001': [0.992, 0.989, 0.987, 0.986],
  'both 0.001': [0.992, 0.988, 0.983, 0.982],
  'both 0.01': [0.99, 0.984, 0.968, 0.943],
}
const EXPERIMENT_2: Figures = {
  'baseline 0': [0.97, 0.882, 0.962, 0.755],
  'weighted 0': [0.974, 0.906, 0.963, 0.79],
  'conservative 0.01': [0.991, 0.991, 0.986, 0.928],
  'both 0.01': [0.993, 0.996, 0.984, 0.943],
}
/** The columns are σ = 0.5, 1 and 3. One figure is illegible in the paper. */
const EXPERIMENT_3: Figures = {
  'baseline 0': [0.735, 0.706, null],
  'weighted 0': [0.768, 0.751, 0.763],
  'conservative 0.01': [0.981, 0.935, 0.895],
  'both 0.01': [0.989, 0.957, 0.94],
}
const COLUMNS = ['100 1:1 null', '100 1:9 null', '1000 1:1 null', '1000 1:9 null']
const SIGMA_COLUMNS = ['1000 1:9 0.5', '1000 1:9 1', '1000 1:9 3']
const WEIGHTS = [
  [0.387, 0.368, 0.608, 0.637],
  [0.386, 0.342, 0.631, 0.641],
  [0.42, 0.365, 0.6, 0.616],
  [0.429, 0.37, 0.58, 0.621],
  [0.454, 0.384, 0.642, 0.672, 0.441, 0.353, 0.61, 0.44],
  [0.509, 0.403, 0.714, 0.743, 0.384, 0.368, 0.457, 0.394],
  [0.515, 0.416, 0.739, 0.777, 0.379, 0.378, 0.377, 0.374],
]

const columnOf = ({ bins, balance, sigma }: Condition) => `${bins} ${balance} ${sigma}`

/** The paper's AUC, or null where it gives none. */
export function paperAuc(condition: Condition, { estimator, lambda }: Setting): number | null {
  const figures = { 1: EXPERIMENT_1, 2: EXPERIMENT_2, 3: EXPERIMENT_3 }[condition.experiment]
  const column = (condition.experiment === 3 ? SIGMA_COLUMNS : COLUMNS).indexOf(columnOf(condition))
  return figures[`${estimator} ${lambda}`]?.[column] ?? null
}

export const paperWeights = (condition: Condition) =>
  WEIGHTS[[...COLUMNS, ...SIGMA_COLUMNS].indexOf(columnOf(condition))] ?? null
