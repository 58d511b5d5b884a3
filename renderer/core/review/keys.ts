import type { Question } from '../../../main/hosts/api/types'
import { defineKeys } from '../../app/keys'

/** Every card has these, so a card's own keys must differ from them. */
export const REVIEW_KEYS = defineKeys('review', {
  unsure: { key: 'u', en: 'Unsure', ja: '保留' },
  skip: { key: 's', en: 'Skip', ja: 'スキップ' },
  back: { key: 'b', en: 'Back', ja: '戻る' },
  undo: { key: 'z', en: 'Undo', ja: '取り消す' },
  comment: { key: 'c', en: 'Comment', ja: 'コメント' },
})

const DIGITS = ['1', '2', '3', '4', '5', '6', '7', '8', '9', '0']

/** For every question that takes a label. Keys that users have moved are saved under this scope. */
export const LABEL_KEYS = defineKeys<'otherLabel' | `label${string}`>('instance', {
  otherLabel: { key: 'n', en: 'Type a label', ja: 'ラベルを入力' },
  ...Object.fromEntries(
    DIGITS.map((key) => [`label${key}`, { key, en: `Label ${key}`, ja: `ラベル ${key}` }]),
  ),
})

/** The choices that are given with one key. Those that take a label have the keys of the labels instead. */
export const answerKeysOf = (kind: string, { choices }: Question) =>
  choices
    .filter(({ takes }) => takes !== 'label')
    .map((choice, place) => {
      const { verdict, title, key, keyId = `${kind}.${verdict}` } = choice
      return {
        choice,
        action: { id: keyId, scope: keyId.split('.')[0]!, key: key ?? DIGITS[place] ?? '', label: title },
      }
    })

export type AnswerKey = ReturnType<typeof answerKeysOf>[number]
