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
