import type { Answer, Localized } from '../../../main/hosts/api/types'
import { defineKeys } from '../../app/keys'

export const INSTANCE_KEYS = defineKeys('instance', {
  keep: { key: 'k', en: 'Keep', ja: '残す' },
  misleading: { key: 'm', en: 'Misleading', ja: '除外する' },
  downweight: { key: 'w', en: 'Down-weight', ja: '重みを下げる' },
  otherLabel: { key: 'n', en: 'Type a label', ja: 'ラベルを入力' },
})

const digits = Array.from(
  '123456789',
  (key) => [`label${key}`, { key, en: `Label ${key}`, ja: `ラベル ${key}` }] as const,
)

/** A key for each of a word's first labels. */
export const LABEL_KEYS = Object.values(defineKeys('instance', Object.fromEntries(digits)))

export function describeInstanceDecision({ verdict, value }: Answer): Localized {
  if (verdict === 'relabel') return { en: `Relabel as ${value}`, ja: `${value} に変更` }
  if (verdict === 'downweight' && value !== null) return { en: `Weight ${value}`, ja: `重み ${value}` }
  const action = Object.values(INSTANCE_KEYS).find(({ id }) => id === `instance.${verdict}`)
  return action?.label ?? { en: verdict, ja: verdict }
}
