import type { ParaphraseItem } from '../items'
import type { RuleJudge } from './paper-rules'
import { describeReason, type Judge } from './verdict'

/** What any model says of an item, ready to print. */
export interface Outcome {
  synonymous: boolean
  score: number
  reason?: string
}

export const judgeByDefault = (judge: Judge, items: readonly ParaphraseItem[]) =>
  items.map((item): Outcome => {
    const { synonymous, score, reason } = judge.verdict(item)
    return { synonymous, score, reason: describeReason(reason).en }
  })

export const judgeByRules = (judge: RuleJudge, items: readonly ParaphraseItem[]) =>
  items.map((item): Outcome => {
    const synonymous = judge.isSynonymous(item)
    const type = judge.rulesOf(item)?.type
    return {
      synonymous,
      score: Number(synonymous),
      reason: type ? `the pattern's ${type} rules` : 'the pattern has no rule',
    }
  })
