import type { Decision, Localized } from '../../main/api/types'
import { defineKeys } from '../app/keys'
import type { CardView } from './contract'

/** Every card has these, so a card's own keys must differ from them. */
export const REVIEW_KEYS = defineKeys('review', {
  unsure: { key: 'u', en: 'Unsure', ja: '保留' },
  skip: { key: 's', en: 'Skip', ja: 'スキップ' },
  back: { key: 'b', en: 'Back', ja: '戻る' },
  undo: { key: 'z', en: 'Undo', ja: '取り消す' },
  comment: { key: 'c', en: 'Comment', ja: 'コメント' },
})

const VIEWS = Object.values(
  import.meta.glob<CardView>('../**/*.card.tsx', { eager: true, import: 'default' }),
)

export const cardViewOf = (kind: string) => VIEWS.find((view) => view.kind === kind)

/** Any kind's decision in words, for tables of answers and votes. */
export function describeDecision(kind: string, decision: Decision): Localized {
  if (decision.verdict === 'unsure') return REVIEW_KEYS.unsure.label
  return cardViewOf(kind)?.describe(decision) ?? { en: decision.verdict, ja: decision.verdict }
}
