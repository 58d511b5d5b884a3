import { defineKeys } from '../../app/keys'

/** Every card has these, so a card's own keys must differ from them. */
export const REVIEW_KEYS = defineKeys('review', {
  unsure: { key: 'u', en: 'Unsure', ja: '保留' },
  skip: { key: 's', en: 'Skip', ja: 'スキップ' },
  back: { key: 'b', en: 'Back', ja: '戻る' },
  undo: { key: 'z', en: 'Undo', ja: '取り消す' },
  comment: { key: 'c', en: 'Comment', ja: 'コメント' },
})
