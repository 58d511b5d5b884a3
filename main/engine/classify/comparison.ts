import { compareText, groupBy, mean, sum } from '../collections'
import { type Interval, pairedTest } from '../metrics/resampling'
import { twinsAmong } from './content-keys'
import { examplesOf, rowsOf, type TrainingExample } from './instance'
import { METHOD_NAMES, type MethodName, METHODS, weigherOf } from './methods'
import { scoreRemoval } from './misleading'
import { countRight } from './predict'
import type { Problem } from './problem'

/** Base-S without its misleading instances. Both use target labels, and the oracle is scored on those same labels. */
const REMOVALS = { 'Mislead-oracle': 'oracle', 'Mislead-held-out': 'heldOut' } as const

export type ComparedName = MethodName | keyof typeof REMOVALS
export const COMPARED_NAMES = [...METHOD_NAMES, ...Object.keys(REMOVALS)] as ComparedName[]

export const isRemoval = (name: ComparedName): name is keyof typeof REMOVALS => name in REMOVALS

/** One word, trained on one domain and tested on another. */
export interface PairAccuracies {
  word: string
  source: string
  target: string
  /** How many instances of the target. */
  scored: number
  /** Of each method, in the order they were asked for. */
  accuracies: number[]
}

/** Gives the function that scores one ordered pair of a word's domains, unless the source has only copies of the target's texts. */
export function scorePair(
  problem: Problem,
  { methods, seed }: { methods: readonly ComparedName[]; seed: number },
) {
  const { instances } = problem
  const domains = groupBy(examplesOf(instances), ({ row }) => instances[row]!.domain)
  return ({ source, target }: Pick<PairAccuracies, 'source' | 'target'>): PairAccuracies | null => {
    // A copy or near copy of a text that is scored would give its label away.
    const twins = twinsAmong(problem, rowsOf(domains.get(source)!), rowsOf(domains.get(target)!))
    const examples = domains.get(source)!.filter((_, at) => !twins[at])
    if (examples.length === 0) return null
    const scoreOf = scorerOf(problem, examples, domains.get(target)!, seed)
    return {
      word: instances[0]!.word ?? '',
      source,
      target,
      scored: domains.get(target)!.length,
      accuracies: methods.map(scoreOf),
    }
  }
}

function scorerOf(problem: Problem, examples: TrainingExample[], targets: TrainingExample[], seed: number) {
  const weighBy = weigherOf(problem, examples, rowsOf(targets), seed)
  let removal: ReturnType<typeof scoreRemoval> | undefined
  return (name: ComparedName) =>
    isRemoval(name)
      ? (removal ??= scoreRemoval(problem, examples, targets, seed))[REMOVALS[name]]
      : countRight(problem, weighBy(name), targets, METHODS[name].classifier) / targets.length
}

export interface MethodSummary {
  /** The mean over the words, then over the ordered pairs of domains. */
  accuracy: number
  pairs: { source: string; target: string; accuracy: number; scored: number }[]
  /** Against the baseline, each word counting once. Null for the baseline itself. */
  difference: number | null
  interval: Interval | null
  p: number | null
  /** Whether the labels that score it also chose what it learned from. */
  isOracle: boolean
}

export interface Comparison {
  methods: Partial<Record<ComparedName, MethodSummary>>
  baseline: ComparedName
  words: number
}

/** The paper's table. The baseline is Base-S or, without it, the first method. */
export function summarisePairs(
  cells: PairAccuracies[],
  methods: readonly ComparedName[],
  seed: number,
): Comparison {
  const byPair = [...groupBy(cells, ({ source, target }) => `${source}\0${target}`)].sort(([a], [b]) =>
    compareText(a, b),
  )
  const byWord = [...groupBy(cells, ({ word }) => word).values()]
  const base = Math.max(0, methods.indexOf('Base-S'))
  const accuracyIn = (some: PairAccuracies[], method: number) =>
    mean(some.map(({ accuracies }) => accuracies[method]!))

  const summaries = methods.map((name, method) => {
    const pairs = byPair.map(([, some]) => ({
      source: some[0]!.source,
      target: some[0]!.target,
      accuracy: accuracyIn(some, method),
      scored: sum(some.map(({ scored }) => scored)),
    }))
    const units = byWord.map((some) => [accuracyIn(some, base), accuracyIn(some, method)] as const)
    const test = method === base ? null : pairedTest(units, mean, { seed })
    const summary: MethodSummary = {
      accuracy: mean(pairs.map(({ accuracy }) => accuracy)),
      pairs,
      difference: test?.difference ?? null,
      interval: test?.interval ?? null,
      p: test?.interval ? test.p : null,
      isOracle: name === 'Mislead-oracle',
    }
    return [name, summary] as const
  })
  return { methods: Object.fromEntries(summaries), baseline: methods[base]!, words: byWord.length }
}
