import { categoryOf, UNSURE } from '../../engine/log/derive'
import type { ItemKind } from '../review/contract'
import { ABOUT_AN_INSTANCE, contentOf, type InstanceContent } from './cards'
import { findingOn } from './findings'
import { LABEL_KIND } from './keys'
import { overviewOf } from './overview'
import { instanceWithKey } from './stored'
import { testKeys } from './test-set'

export interface LabelHint {
  suggested: string
  confidence: number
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
    const content = contentOf(project, instanceWithKey(project, key))
    const { suggested = null, confidence = null } = findingOn(project, key) ?? {}
    if (suggested === null || confidence === null)
      return { content, context: null, prediction: null, hint: null }
    return {
      content,
      context: null,
      prediction: { verdict: categoryOf({ verdict: 'label', value: suggested }), score: confidence },
      hint: testKeys(project).has(key) ? null : { suggested, confidence },
    }
  },
} satisfies ItemKind<InstanceContent, LabelHint>
