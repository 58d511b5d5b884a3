// The paper's comparison table, from each model's verdicts on the gold.
import { groupBy } from '../../collections'
import { bootstrapInterval, type Interval } from '../../metrics/resampling'
import { type Confusion, confusionOf, type Scores, scoresOf, sumConfusions } from '../../metrics/scores'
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

export function comparisonTable(items: readonly ComparedItem[], seed: number): ComparisonRow[] {
  return SCOPES.flatMap((scope) => {
    const candidates = [...groupBy(itemsIn(items, scope), candidateKey).values()]
    if (candidates.length === 0) return []
    return COMPARED_MODELS.map((model) => {
      const parts = candidates.map((group) =>
        confusionOf(
          group.map(({ acceptedBy, actual }) => ({ predicted: acceptedBy.includes(model), actual })),
        ),
      )
      const confusion = sumConfusions(parts)
      const interval = bootstrapInterval(parts, (drawn) => scoresOf(sumConfusions(drawn)).f, { seed })
      return { model, scope, ...confusion, ...scoresOf(confusion), interval }
    })
  })
}
