// The comparison of models, from each model's verdicts on the gold.
import { groupBy } from '../../collections'
import { bootstrapIntervals, inBlocks, type Interval } from '../../metrics/resampling'
import { type Confusion, confusionCell, type Scores, scoresOf } from '../../metrics/scores'
import { BASELINES, type Baseline } from '../baselines'
import { candidateKey } from '../items'
import { RULE_TYPES } from '../judge/paper-rules'
import type { GoldItem } from './gold'

/** An oracle's cutoff comes from the gold that scores it, as in the paper. `lexicon` has learned nothing. */
export type ComparedModel = 'always-no' | Baseline | `${Baseline} (oracle)` | 'rules' | 'lexicon' | 'default'

export const COMPARED_MODELS: readonly ComparedModel[] = [
  'always-no',
  ...BASELINES,
  ...BASELINES.map((name) => `${name} (oracle)` as const),
  'rules',
  'lexicon',
  'default',
]

/** Which items a row covers, by the type of their pattern's rules. */
export const SCOPES = ['all', ...RULE_TYPES, 'no-rule'] as const
export type Scope = (typeof SCOPES)[number]

export interface ComparedItem extends GoldItem {
  ruleType: Exclude<Scope, 'all'>
  /** The models that call it synonymous. */
  acceptedBy: ComparedModel[]
}

export interface ComparisonRow extends Confusion, Scores {
  model: ComparedModel
  scope: Scope
  /** Of F, resampled by candidate. */
  interval: Interval | null
}

export const itemsIn = (items: readonly ComparedItem[], scope: Scope) =>
  items.filter(({ ruleType }) => scope === 'all' || scope === ruleType)

const CELLS = ['tp', 'fp', 'fn', 'tn'] as const

/** Every model's confusion matrix, one after another, which is quick to add up. */
function countsOf(items: readonly ComparedItem[]): Int32Array {
  const counts = new Int32Array(COMPARED_MODELS.length * CELLS.length)
  for (const { acceptedBy, actual } of items) {
    COMPARED_MODELS.forEach((model, at) => {
      counts[at * CELLS.length + CELLS.indexOf(confusionCell(acceptedBy.includes(model), actual))]!++
    })
  }
  return counts
}

/** By model. */
function confusionsOf(parts: readonly Int32Array[]): Confusion[] {
  const total = countsOf([])
  for (const part of parts) for (let cell = 0; cell < total.length; cell++) total[cell]! += part[cell]!
  return COMPARED_MODELS.map((_, at) => {
    const [tp = 0, fp = 0, fn = 0, tn = 0] = total.subarray(at * CELLS.length)
    return { tp, fp, fn, tn }
  })
}

export function comparisonTable(items: readonly ComparedItem[], seed: number): ComparisonRow[] {
  return SCOPES.flatMap((scope) => {
    const parts = inBlocks([...groupBy(itemsIn(items, scope), candidateKey).values()], seed).map(countsOf)
    if (parts.length === 0) return []
    const intervals = bootstrapIntervals(
      parts,
      (drawn) => confusionsOf(drawn).map((each) => scoresOf(each).f),
      { seed },
    )
    return confusionsOf(parts).map((confusion, at) => ({
      model: COMPARED_MODELS[at]!,
      scope,
      ...confusion,
      ...scoresOf(confusion),
      interval: intervals[at] ?? null,
    }))
  })
}
