import { sum } from '../../engine/collections'
import { UNSURE } from '../../engine/log/derive'
import type { ItemKind } from '../review/contract'
import { ABOUT_AN_INSTANCE, contentOf, type InstanceContent } from './cards'
import { standingsIn } from './current'
import { DECISIONS } from './decisions'
import { adviceOn, type Finding, findingOn, hasReason, type Reason, REASONS } from './findings'
import { DECISION_KIND } from './keys'
import { overviewOf } from './overview'
import { instanceWithKey } from './stored'

export interface SuspectContent extends InstanceContent {
  /** The label that it was added with. */
  given: string | null
}

export interface SuspectHint extends Pick<
  Finding,
  'suspicion' | 'suggested' | 'unlikeness' | 'ratio' | 'band'
> {
  reasons: Reason[]
  /** The label that it has now. */
  label: string | null
}

function hintOf(finding: Finding, label: string | null): SuspectHint {
  const { suspicion, suggested, unlikeness, ratio, band } = finding
  const reasons = REASONS.filter((reason) => hasReason(finding, reason))
  return { suspicion, suggested, unlikeness, ratio, band, reasons, label }
}

/** Should this instance be learned from as it is? The value is the new label, or the lowered weight. */
export default {
  ...ABOUT_AN_INSTANCE,
  name: DECISION_KIND,
  title: { en: 'Training instances', ja: '訓練事例' },
  verdicts: [...DECISIONS, UNSURE],
  unjudged(project) {
    const { roles, decided } = overviewOf(project)
    return {
      count: Math.max(0, roles.source.size - sum(Object.values(decided))),
      what: { en: 'source instances with no decision', ja: '未判定のソース事例' },
    }
  },
  card(project, key) {
    const instance = instanceWithKey(project, key)
    const found = findingOn(project, key)
    const finding = found?.suspicion === null ? undefined : found
    return {
      content: { ...contentOf(project, instance), given: instance.given },
      context: { label: instance.given },
      prediction: adviceOn(finding),
      hint: finding ? hintOf(finding, standingsIn(project)(instance).label) : null,
    }
  },
} satisfies ItemKind<SuspectContent, SuspectHint>
