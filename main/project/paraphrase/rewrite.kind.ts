import { candidateKey, parseItemKey, patternKey } from '../../engine/paraphrase/items'
import type { ItemKind } from '../review/contract'

export interface RewrittenSentence {
  sentence: string
  rewritten: string
}

/** The key is the paraphrase item's, a tab, and the two sentences as JSON, which holds no tab. */
function sentencesOf(key: string): RewrittenSentence {
  const [sentence, rewritten] = JSON.parse(key.slice(key.lastIndexOf('\t') + 1)) as [string, string]
  return { sentence, rewritten }
}

/** That one sentence was rewritten badly. A kind of its own, so that it never counts against the form. */
export default {
  name: 'rewrite',
  title: { en: 'Badly rewritten sentences', ja: '書き換えの不備' },
  verdicts: ['bad', 'good', 'unsure'],
  groupOf: (key) => patternKey(parseItemKey(key)),
  unitOf: (key) => candidateKey(parseItemKey(key)),
  fields: (_project, key) => ({ ...parseItemKey(key), ...sentencesOf(key) }),
  textFields: ['sentence', 'rewritten'],
  card: (_project, key) => ({ content: sentencesOf(key), context: null, prediction: null, hint: null }),
} satisfies ItemKind<RewrittenSentence, never>
