import { defineKeys } from '../../../app/keys'
import { questionOf } from '../../../core/review/cards'
import { answerKeysOf } from '../../../core/review/keys'

const DIGITS = ['1', '2', '3', '4', '5', '6', '7', '8', '9']

export const PARAPHRASE_KEYS = defineKeys('paraphrase', {
  otherForm: { key: 'f', en: 'Add a right form', ja: '別の形式を追加' },
  moreForms: { key: 'm', en: 'More forms', ja: '他の形式' },
  examples: { key: 'e', en: 'More examples', ja: '他の用例' },
  save: { key: 'enter', en: 'Save', ja: '保存' },
})

/** One for each line of a card. */
export const LINE_KEYS = defineKeys(
  'paraphrase',
  Object.fromEntries(DIGITS.map((key) => [`line${key}`, { key, en: `Tick ${key}`, ja: `${key} を選ぶ` }])),
)

export const keyFor = (kind: string, verdict: string) =>
  answerKeysOf(kind, questionOf(kind)!).find((each) => each.choice.verdict === verdict)!.action
