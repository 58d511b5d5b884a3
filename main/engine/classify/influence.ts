import type { Example } from './instance'
import { labelAt, train } from './predict'
import type { Problem } from './problem'

export interface Sway {
  row: number
  /** The default model's label for this target row, trained with the example and without it. */
  with: string
  without: string
  /** How much the example raises the probability of its own label there. */
  shift: number
}

/** Smaller shifts are within the error of the fit. */
const NOTICEABLE = 0.01

/** The target rows that one example moves most, those whose label it decides first. */
export function swayedTargets(
  problem: Problem,
  examples: readonly Example[],
  row: number,
  targetRows: readonly number[],
  count: number,
): Sway[] {
  const position = examples.findIndex((example) => example.row === row)
  const example = examples[position]
  if (!example) return []
  // One that is left out already shows what taking it back would do.
  const included = examples.with(position, { ...example, weight: example.weight || 1 })
  const { labels, answers, without } = train(problem, included, targetRows)
  const others = without(position)
  if (!others) return []
  const own = labels.indexOf(example.label)
  const isDecided = (sway: Sway) => Number(sway.with !== sway.without)
  return targetRows
    .map((target, at) => ({
      row: target,
      with: labelAt(answers, at, labels),
      without: labelAt(others, at, labels),
      shift: answers[at * labels.length + own]! - others[at * labels.length + own]!,
    }))
    .filter((sway) => isDecided(sway) || Math.abs(sway.shift) >= NOTICEABLE)
    .sort((a, b) => isDecided(b) - isDecided(a) || Math.abs(b.shift) - Math.abs(a.shift))
    .slice(0, count)
}
