import { defineKeys } from '../../../app/keys'

export const TRY_KEYS = defineKeys('try', {
  accept: { key: 'y', en: 'Accept', ja: '採用' },
  keep: { key: 'n', en: 'Keep original', ja: '元のまま' },
  other: { key: 'o', en: 'Other form', ja: '別の形式' },
  next: { key: 'arrowdown', en: 'Next', ja: '次へ' },
  previous: { key: 'arrowup', en: 'Previous', ja: '前へ' },
  all: { key: 'a', en: 'Accept the rest', ja: '残りを採用' },
  copy: { key: 'p', en: 'Copy result', ja: '結果をコピー' },
})
