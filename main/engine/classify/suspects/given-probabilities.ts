// Suspects from the probabilities of someone else's model, with no text.
import { argmax } from '../../algebra/vectors'
import { range } from '../../collections'
import { UserError } from '../../user-error'
import type { ClassChances } from '../learners/learner'
import { Suspicions } from './suspicions'

/** A model's out-of-fold probabilities beside the labels that it was trained on. */
export interface GivenProbabilities {
  /** `classCount` for each row, row after row. */
  probabilities: ClassChances
  /** Each row's label, as the number of its column. */
  classes: Int32Array
  classCount: number
}

/** A probability of 0 is a small one that was rounded, so it becomes half of the smallest that there is. */
export function logitsOf(probabilities: ClassChances): Float64Array {
  let smallest = 0.01
  for (let at = 0; at < probabilities.length; at++)
    if (probabilities[at]! > 0 && probabilities[at]! < smallest) smallest = probabilities[at]!
  const floor = Math.max(1e-30, smallest / 2)
  const logits = new Float64Array(probabilities.length)
  for (let at = 0; at < logits.length; at++) logits[at] = Math.log(Math.max(probabilities[at]!, floor))
  return logits
}

/** For each row, the chance that its label is wrong, and the class that the model suggests. Copies share a key. */
export const suspectsFromProbabilities = (
  { probabilities, classes, classCount }: GivenProbabilities,
  keys?: readonly number[],
) => new Suspicions({ logits: logitsOf(probabilities), classes, classCount }, keys).judge(classes)

/** Of how many labels under a probability the model itself expects, the share that there are. 1 if it expects few. */
function shareOfExpected({ probabilities, classes, classCount }: GivenProbabilities, under: number): number {
  let expected = 0
  let found = 0
  for (let at = 0; at < probabilities.length; at++)
    if (probabilities[at]! < under) expected += probabilities[at]!
  for (let row = 0; row < classes.length; row++)
    if (probabilities[row * classCount + classes[row]!]! < under) found++
  return expected < 30 ? 1 : found / expected
}

/**
 * A model that has seen the labels agrees with nearly all of them, the wrong ones included, or finds far fewer of
 * them unlikely than its own probabilities foretell.
 */
export function looksInSample(given: GivenProbabilities): boolean {
  const { probabilities, classes, classCount } = given
  let disputed = 0
  for (let row = 0; row < classes.length; row++)
    if (argmax(probabilities, row * classCount, classCount) !== classes[row]) disputed++
  if (classes.length >= 100 && disputed < 0.005 * classes.length) return true
  const unlikely = shareOfExpected(given, 0.3)
  return unlikely < 0.05 || (unlikely < 0.16 && shareOfExpected(given, 0.15) < 0.05)
}

/** How much higher a column must be under another label than its own: in standard errors, and in deviations. */
const CLEARLY_HIGHER = { errors: 5, deviations: 0.7 }
const FEWEST_ROWS = 5

/** Refuses columns that are named for the wrong classes. `labels` names the columns. */
export function checkProbabilities(given: GivenProbabilities, labels: readonly string[]): void {
  const { probabilities, classes, classCount } = given
  const counts = new Float64Array(classCount)
  const [sums, squares] = [new Float64Array(classCount ** 2), new Float64Array(classCount ** 2)]
  for (let row = 0; row < classes.length; row++) {
    counts[classes[row]!]!++
    for (let k = 0; k < classCount; k++) {
      const probability = probabilities[row * classCount + k]!
      sums[classes[row]! * classCount + k]! += probability
      squares[classes[row]! * classCount + k]! += probability ** 2
    }
  }
  const under = (label: number, column: number) => {
    const [at, count] = [label * classCount + column, counts[label]!]
    const mean = sums[at]! / count
    return { label, count, mean, variance: Math.max(1e-9, squares[at]! / count - mean ** 2) }
  }
  const common = range(classCount).filter((label) => counts[label]! >= FEWEST_ROWS)
  const misplaced = new Map(
    common.flatMap((column) => {
      const own = under(column, column)
      const best = common.map((label) => under(label, column)).reduce((a, b) => (b.mean > a.mean ? b : a))
      const lead = best.mean - own.mean
      const isClear =
        lead > CLEARLY_HIGHER.errors * Math.sqrt(best.variance / best.count + own.variance / own.count) &&
        lead > CLEARLY_HIGHER.deviations * Math.sqrt((best.variance + own.variance) / 2)
      return isClear ? [[column, best.label] as const] : []
    }),
  )
  // One alone may be a class that the model cannot learn. A mix-up displaces at least two.
  const mixed = [...misplaced].find(([, label]) => misplaced.has(label))
  if (!mixed) return
  const [column, label] = mixed.map((each) => labels[each]!)
  throw new UserError(
    `the probabilities do not line up with the classes: that of "${column}" is highest where the label is "${label}"; check the order in which the columns were named, or for unnamed ones give it with --labels`,
    `確率がクラスと対応していません。「${column}」の確率は、ラベルが「${label}」の行で最も高くなっています。列に名前を付けた順序を確かめてください`,
  )
}

/** In standard errors: what shuffled rows stay under, and what a model must promise before it is held to more. */
const BY_CHANCE = 3
const PROMISED = 7

/**
 * Whether a model that is sure of itself has nothing to do with the labels, as when its rows are in another order.
 * Calibrated probabilities covary with the labels as much as they vary, and shuffled ones not at all. A weak model
 * that knows it is weak varies little, and so passes.
 */
export function looksShuffled({ probabilities, classes, classCount }: GivenProbabilities): boolean {
  const [means, shares] = [new Float64Array(classCount), new Float64Array(classCount)]
  for (const [at, probability] of probabilities.entries())
    means[at % classCount]! += probability / classes.length
  for (const label of classes) shares[label]! += 1 / classes.length

  let [variance, covariance, squares] = [0, 0, 0]
  for (const [row, label] of classes.entries()) {
    let product = 0
    for (let k = 0; k < classCount; k++) {
      const deviation = probabilities[row * classCount + k]! - means[k]!
      variance += deviation ** 2
      product += deviation * (Number(k === label) - shares[k]!)
    }
    covariance += product
    squares += product ** 2
  }
  const error = Math.sqrt(squares)
  return error > 1e-6 && covariance < BY_CHANCE * error && variance > PROMISED * error
}
