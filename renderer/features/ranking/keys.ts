import { defineKeys } from '../../app/keys'

export const ROW_KEYS = defineKeys('row', {
  correct: { key: 'y', en: 'The label is right', ja: 'ラベルは正しい' },
  mislabelled: { key: 'n', en: 'Mislabelled', ja: 'ラベルが誤り' },
})
