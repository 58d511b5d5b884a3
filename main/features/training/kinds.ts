import { cached, type Project } from '../../core/project'
import type { ItemKind } from '../../core/review/kinds'
import { compareText, groupBy, sum } from '../../engine/collections'
import { categoryOf, UNSURE } from '../../engine/log/derive'
import {
  classCounts,
  DECISION_KIND,
  digestOfKey,
  filesVersion,
  findInstance,
  instanceWithKey,
  LABEL_KIND,
  type Passage,
  passageOf,
  type StoredInstance,
  wordOfKey,
} from './data/instances'
import {
  adviceOn,
  currentAnalysis,
  type Finding,
  findingOn,
  hasReason,
  type Reason,
  REASONS,
} from './models/findings'
import { overviewOf } from './overview'
import { currentDecisions, DECISIONS, standingsIn } from './state'

const CARD_REACH = 1500

export interface InstanceContent extends Passage {
  id: string
  word: string
  domain: string
  /** Those in use for the word. */
  labels: string[]
}

const countsByWord = cached((project) => groupBy(classCounts(project), ({ word }) => word), filesVersion)

/** A label that people made up comes last, so that it moves no other to a new key. */
export function labelsOfWord(project: Project, word: string): string[] {
  const given = (countsByWord(project).get(word) ?? []).flatMap(({ label }) => label ?? []).sort(compareText)
  return [...new Set([...given, ...(currentDecisions(project).named.get(word) ?? [])])]
}

export const allLabels = (project: Project) =>
  [...new Set([...countsByWord(project).keys()].flatMap((word) => labelsOfWord(project, word)))].sort(
    compareText,
  )

export function contentOf(project: Project, instance: StoredInstance): InstanceContent {
  const { id, word, domain } = instance
  return { id, word, domain, ...passageOf(instance, CARD_REACH), labels: labelsOfWord(project, word) }
}

/** What the two kinds of item have in common. */
export const ABOUT_AN_INSTANCE = {
  groupOf: wordOfKey,
  unitOf: (key) => key,
  textFields: ['text'],
  fields(project, key) {
    const { id = null, text = null, start = null, end = null, domain } = findInstance(project, key) ?? {}
    return { id, word: wordOfKey(key) || null, domain: domain || null, text, start, end }
  },
} satisfies Partial<ItemKind>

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
export const decisionKind = {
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

const EXAMPLE_REACH = 40
const MOST_EXAMPLES = 9

export interface LabelContent extends InstanceContent {
  /** From the source, and the same for every instance of the word, so they hint at no answer. */
  examples: (Passage & { label: string })[]
}

export interface LabelHint {
  suggested: string
  confidence: number
}

function examplesFor(project: Project, key: string): LabelContent['examples'] {
  const summary = currentAnalysis(project)?.result.words.find(({ word }) => word === wordOfKey(key))
  return (summary?.typical ?? [])
    .filter((typical) => digestOfKey(typical.key) !== digestOfKey(key))
    .slice(0, MOST_EXAMPLES)
    .flatMap(({ label, key: other }) => {
      const instance = findInstance(project, other)
      return instance ? { label, ...passageOf(instance, EXAMPLE_REACH) } : []
    })
}

/** Which label does this instance have? The verdict is `label`, and the value names it. */
export const labelKind = {
  ...ABOUT_AN_INSTANCE,
  name: LABEL_KIND,
  title: { en: 'Labels of instances', ja: '事例のラベル' },
  verdicts: ['label', UNSURE],
  unjudged(project) {
    const { target, test } = overviewOf(project).roles
    return {
      count: target.size + test.size - target.labelled - test.labelled,
      what: { en: 'target instances with no label', ja: 'ラベルのないターゲット事例' },
    }
  },
  card(project, key) {
    // An analysis passes over the test set, so a test instance never has a hint.
    const { suggested = null, confidence = null } = findingOn(project, key) ?? {}
    const hint = suggested === null || confidence === null ? null : { suggested, confidence }
    return {
      content: { ...contentOf(project, instanceWithKey(project, key)), examples: examplesFor(project, key) },
      context: null,
      prediction: hint && { verdict: categoryOf({ verdict: 'label', value: suggested }), score: confidence },
      hint,
    }
  },
} satisfies ItemKind<LabelContent, LabelHint>
