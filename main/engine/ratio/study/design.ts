import { UserError } from '../../user-error'
import { type EstimatorName, PAPER_LAMBDAS } from '../estimator'

export interface StudyDesign {
  instances: number
  training: number
  /** Of each species. */
  test: number
  bins: number[]
  /** Versicolor for each virginica in training. */
  balances: number[]
  /** Experiment 3 runs with each, on the last of `bins` and of `balances`. */
  sigmas: number[]
  lambdas: number[]
  repeats: number
  seed: number
}

export const PAPER_DESIGN: StudyDesign = {
  instances: 50_000,
  training: 5000,
  test: 500,
  bins: [100, 1000],
  balances: [1, 9],
  sigmas: [0.5, 1, 3],
  lambdas: PAPER_LAMBDAS,
  repeats: 10,
  seed: 0,
}

export interface Condition {
  experiment: 1 | 2 | 3
  bins: number
  balance: string
  sigma: number | null
}

export interface Setting {
  estimator: EstimatorName
  /** Null for `auto`, which chooses its own. */
  lambda: number | null
}

export const settingsOf = ({ lambdas }: StudyDesign): Setting[] => [
  { estimator: 'baseline', lambda: 0 },
  { estimator: 'weighted', lambda: 0 },
  ...lambdas.map((lambda): Setting => ({ estimator: 'conservative', lambda })),
  ...lambdas.map((lambda): Setting => ({ estimator: 'both', lambda })),
  { estimator: 'auto', lambda: null },
]

export const positivesOf = ({ training }: StudyDesign, balance: number) =>
  Math.round(training / (1 + balance))

const MOST = { instances: 1_000_000, bins: 100_000, repeats: 1000 }

export function checkDesign(design: StudyDesign): void {
  const { instances, training, test, bins, balances, repeats } = design
  const isWithin = (value: number, least: number, most: number) => value >= least && value <= most
  const fraction = [instances, training, test, repeats, ...bins].find((count) => !Number.isInteger(count))
  if (fraction !== undefined) {
    throw new UserError(
      `the numbers of bins, instances and repeats are whole numbers, and ${fraction} is not`,
      `ビン、事例、繰り返しの数は整数です。${fraction} は使えません`,
    )
  }
  if (
    instances > MOST.instances ||
    !isWithin(repeats, 1, MOST.repeats) ||
    !bins.every((count) => isWithin(count, 2, MOST.bins))
  ) {
    throw new UserError(
      'the study takes up to 1,000,000 instances, 1 to 1,000 repeats and 2 to 100,000 bins',
      '事例は 1,000,000 件まで、繰り返しは 1〜1,000 回、ビンは 2〜100,000 個です',
    )
  }
  if (
    bins.length === 0 ||
    balances.length === 0 ||
    [...design.sigmas, ...design.lambdas].some((value) => value < 0)
  ) {
    throw new UserError(
      'give at least one number of bins and one balance; σ and λ cannot be negative',
      'ビンの数と比率は 1 つ以上指定してください。σ と λ に負の値は使えません',
    )
  }
  const positives = balances.map((balance) => positivesOf(design, balance))
  if (test < 1 || !positives.every((count) => isWithin(count, 1, training - 1))) {
    throw new UserError(
      'training and test each need at least one instance of each class',
      '訓練とテストには、各クラスの事例が 1 件以上必要です',
    )
  }
  const needed = 3 * (test + Math.max(...positives.map((count) => Math.max(count, training - count))))
  if (instances < needed) {
    throw new UserError(
      `these training and test sizes need at least ${needed} instances`,
      `この訓練とテストの大きさには、事例が ${needed} 件以上必要です`,
    )
  }
}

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
