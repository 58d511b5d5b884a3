import { range } from '../collections'
import type { Variable } from './counts'
import type { LogisticFit } from './logistic'

const MOST_PAIRED_ATTRIBUTES = 64
const MOST_COMBINATIONS = 2500
const PAIRS_PER_ROUND = 8

/**
 * How far the errors of the fit depend on the combination of two attributes: a score test, as standard
 * deviations above what chance gives. The 1 keeps a combination with few rows from passing for evidence.
 */
function evidenceFor(first: Variable, second: Variable, { residuals, curvatures }: LogisticFit): number {
  const cells = new Float64Array(2 * first.size * second.size)
  for (let row = 0; row < residuals.length; row++) {
    const cell = 2 * (first.levels[row]! * second.size + second.levels[row]!)
    cells[cell]! += residuals[row]!
    cells[cell + 1]! += curvatures[row]!
  }
  let [excess, variance] = [0, 0]
  for (let cell = 0; cell < cells.length; cell += 2) {
    const [error, spread] = [cells[cell]!, cells[cell + 1]!]
    excess += (error * error - spread) / (spread + 1)
    variance += (2 * spread * spread + spread) / (spread + 1) ** 2
  }
  return variance > 0 ? excess / Math.sqrt(variance) : 0
}

/** The pairs of attributes, not yet `taken`, that explain most of what the fit gets wrong. */
export function promisingPairs(
  variables: Variable[],
  fit: LogisticFit,
  taken: number[][],
): [number, number][] {
  const isTaken = new Set(taken.map(String))
  const strongest = range(variables.length)
    .sort((j, k) => fit.weights[k]! - fit.weights[j]!)
    .slice(0, MOST_PAIRED_ATTRIBUTES)
  const pairs = strongest
    .flatMap((j) => strongest.filter((k) => j < k).map((k): [number, number] => [j, k]))
    .filter(
      ([j, k]) => variables[j]!.size * variables[k]!.size <= MOST_COMBINATIONS && !isTaken.has(`${j},${k}`),
    )
  // The largest of n chance results is about √(2 log n). A little less will do, as the fit can still
  // give a pair no weight.
  const needed = 0.8 * Math.sqrt(2 * Math.log(pairs.length + 2))
  return pairs
    .map((pair) => ({ pair, evidence: evidenceFor(variables[pair[0]]!, variables[pair[1]]!, fit) }))
    .filter(({ evidence }) => evidence > needed)
    .sort((a, b) => b.evidence - a.evidence)
    .slice(0, PAIRS_PER_ROUND)
    .map(({ pair }) => pair)
}
