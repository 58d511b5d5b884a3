import { categoryOf, UNSURE } from '../../engine/log/derive'
import type { Project } from '../project'
import type { ItemKind } from '../review/contract'
import { ABOUT_AN_INSTANCE, contentOf, type InstanceContent } from './cards'
import { currentAnalysis, findingOn } from './findings'
import { digestOfKey, LABEL_KIND, wordOfKey } from './keys'
import { overviewOf } from './overview'
import { findInstance, instanceWithKey, type Passage, passageOf } from './stored'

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
export default {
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
