import type { Answer, Localized } from '../../../main/hosts/api/types'
import type { CardView } from './contract'
import { REVIEW_KEYS } from './keys'

const VIEWS = Object.values(
  import.meta.glob<CardView>('../../**/*.card.tsx', { eager: true, import: 'default' }),
)

export const cardViewOf = (kind: string) => VIEWS.find((view) => view.kind === kind)

/** Any kind's decision in words, for tables of answers and votes. */
export function describeAnswer(kind: string, decision: Answer): Localized {
  if (decision.verdict === 'unsure') return REVIEW_KEYS.unsure.label
  return cardViewOf(kind)?.describe(decision) ?? { en: decision.verdict, ja: decision.verdict }
}
