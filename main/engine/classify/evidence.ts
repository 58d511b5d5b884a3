// What the screens show of why a model does what it does.
import { innerProducts } from '../algebra/sparse'
import { compareText, getOrCreate } from '../collections'
import type { TrainingExample } from './instance'
import { labelAt, train } from './predict'
import type { Problem } from './problem'

export interface Influence {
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
export function influencedTargets(
  problem: Problem,
  examples: readonly TrainingExample[],
  row: number,
  targetRows: readonly number[],
  count: number,
): Influence[] {
  const position = examples.findIndex((example) => example.row === row)
  const example = examples[position]
  if (!example) return []
  // One that is left out already shows what taking it back would do.
  const included = examples.with(position, { ...example, weight: example.weight || 1 })
  const { labels, answers, without } = train(problem, included, targetRows)
  const others = without(position)
  if (!others) return []
  const own = labels.indexOf(example.label)
  const isDecided = (influence: Influence) => Number(influence.with !== influence.without)
  return targetRows
    .map((target, at) => ({
      row: target,
      with: labelAt(answers, at, labels),
      without: labelAt(others, at, labels),
      shift: answers[at * labels.length + own]! - others[at * labels.length + own]!,
    }))
    .filter((influence) => isDecided(influence) || Math.abs(influence.shift) >= NOTICEABLE)
    .sort((a, b) => isDecided(b) - isDecided(a) || Math.abs(b.shift) - Math.abs(a.shift))
    .slice(0, count)
}

/** The rows most like this one, by the cosine of their embeddings or else of the default model's features. */
export function nearestNeighbours(
  problem: Problem,
  row: number,
  amongRows: readonly number[],
  count: number,
): { row: number; similarity: number }[] {
  const others = amongRows.filter((other) => other !== row)
  return innerProducts(problem.likenessFeatures([row, ...others]), row, others)
    .map((similarity, at) => ({ row: others[at]!, similarity: Math.min(1, similarity) }))
    .sort((a, b) => b.similarity - a.similarity)
    .slice(0, count)
}

export interface TellingWord {
  word: string
  /** How many texts of each domain have the word. */
  source: number
  target: number
  /** Its log odds ratio in standard errors: above zero where it leans to the target. */
  z: number
}

/** Below this a difference is likely to be chance. */
const MIN_Z = 2

/** The words whose share of the texts differs most surely between two domains, half of them for each. */
export function tellingWords(
  problem: Problem,
  sourceRows: readonly number[],
  targetRows: readonly number[],
  count: number,
): TellingWord[] {
  const words = new Map<string, TellingWord>()
  const countIn = (rows: readonly number[], domain: 'source' | 'target') => {
    for (const row of rows) {
      const lemmas = problem
        .wordsOf(row)
        .filter(({ role }) => role !== 'sign')
        .map(({ lemma }) => lemma)
      for (const word of new Set(lemmas))
        getOrCreate(words, word, () => ({ word, source: 0, target: 0, z: 0 }))[domain]++
    }
  }
  countIn(sourceRows, 'source')
  countIn(targetRows, 'target')
  for (const word of words.values()) word.z = standardScore(word, sourceRows.length, targetRows.length)

  const ranked = [...words.values()].sort(bySureness).filter(({ z }) => Math.abs(z) >= MIN_Z)
  const leaning = (sign: number) => ranked.filter(({ z }) => z * sign > 0).slice(0, Math.ceil(count / 2))
  return [...leaning(1), ...leaning(-1)].sort(bySureness).slice(0, count)
}

const bySureness = (a: TellingWord, b: TellingWord) =>
  Math.abs(b.z) - Math.abs(a.z) || compareText(a.word, b.word)

function standardScore({ source, target }: TellingWord, sourceSize: number, targetSize: number): number {
  if (sourceSize === 0 || targetSize === 0) return 0
  // One imagined text, shared by size, keeps a rare word from leaning to the smaller domain.
  const extra = targetSize / (sourceSize + targetSize)
  const cells = [
    target + extra,
    targetSize - target + extra,
    source + 1 - extra,
    sourceSize - source + 1 - extra,
  ] as const
  const logOdds = Math.log((cells[0] * cells[3]) / (cells[1] * cells[2]))
  return logOdds / Math.sqrt(cells.reduce((variance, cell) => variance + 1 / cell, 0))
}
