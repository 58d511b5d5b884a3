import { defineKeys } from '../../../app/keys'

export const PARAPHRASE_KEYS = defineKeys('paraphrase', {
  yes: { key: 'y', en: 'Yes', ja: '同義' },
  no: { key: 'n', en: 'No', ja: '同義でない' },
  otherForm: { key: 'f', en: 'Add a right form', ja: '別の形式を追加' },
  noForm: { key: 'x', en: 'No form fits', ja: 'どの形式も合わない' },
  noVerb: { key: 'v', en: 'Noun has no verb', ja: '動詞にできない' },
  examples: { key: 'e', en: 'More examples', ja: '他の用例' },
  badRewrite: { key: 'r', en: 'Badly rewritten', ja: '書き換えが不自然' },
})
