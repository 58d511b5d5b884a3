import { UNSURE } from '../../engine/log/derive'
import type { ItemKind } from '../review/contract'
import { ABOUT_AN_INSTANCE, contentOf, type InstanceContent } from './cards'
import { type DecisionName, DECISIONS } from './decisions'
import { type Finding, findingOn, hasReason, type Reason, REASONS } from './findings'
import { DECISION_KIND } from './keys'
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
}

function adviceOn(finding: Finding): DecisionName {
  if (finding.mislabelled) return 'relabel'
  return finding.unlike ? 'downweight' : 'keep'
}

function hintOf(finding: Finding): SuspectHint {
  const { suspicion, suggested, unlikeness, ratio, band } = finding
  const reasons = REASONS.filter((reason) => hasReason(finding, reason))
  return { suspicion, suggested, unlikeness, ratio, band, reasons }
}

/** Should this instance be learned from as it is? The value is the new label, or the lowered weight. */
export default {
  ...ABOUT_AN_INSTANCE,
  name: DECISION_KIND,
  title: { en: 'Training instances', ja: '訓練事例' },
  verdicts: [...DECISIONS, UNSURE],
  card(project, key) {
    const instance = instanceWithKey(project, key)
    const found = findingOn(project, key)
    const finding = found?.suspicion === null ? undefined : found
    return {
      content: { ...contentOf(project, instance), given: instance.given },
      context: { label: instance.given },
      prediction: finding ? { verdict: adviceOn(finding), score: finding.suspicion } : null,
      hint: finding ? hintOf(finding) : null,
    }
  },
} satisfies ItemKind<SuspectContent, SuspectHint>
