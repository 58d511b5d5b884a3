import { compareText, getOrCreate } from '../collections'
import type { Problem } from './problem'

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
