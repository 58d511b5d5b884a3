import { formatCount, formatPercent } from '../../app/format'
import { defineMessages } from '../../app/language'

/** Words that several of these screens share. */
export const terms = defineMessages({
  en: {
    word: 'Word',
    domain: 'Domain',
    label: 'Label',
    text: 'Text',
    weight: 'Weight',
    was: (label: string) => `was ${label}`,
    allWords: 'All words',
    noWord: '(whole texts)',
    noDomain: '(no domain)',
    noLabel: '(no label)',
    seed: 'Seed',
    copies: (count: number) => `Copies of test texts, set aside: ${formatCount(count)}.`,
    roles: {
      source: 'Source',
      target: 'Target',
      test: 'Test set',
      copy: 'Copy of a test text',
      unused: 'Not in use',
    },
    reasons: {
      mislabelled: 'Probably mislabelled',
      unlike: 'Unlike the target',
      conflict: 'Conflicting duplicate',
    },
    bands: { small: 'Small weight', middle: 'Middle weight', large: 'Large weight' },
  },
  ja: {
    word: '語',
    domain: 'ドメイン',
    label: 'ラベル',
    text: 'テキスト',
    weight: '重み',
    was: (label) => `元は ${label}`,
    allWords: 'すべての語',
    noWord: '（テキスト全体）',
    noDomain: '（ドメインなし）',
    noLabel: '（ラベルなし）',
    seed: '乱数シード',
    copies: (count) => `テスト文の重複 ${formatCount(count)} 件は使いません。`,
    roles: {
      source: 'ソース',
      target: 'ターゲット',
      test: 'テストセット',
      copy: 'テスト文の重複',
      unused: '対象外',
    },
    reasons: {
      mislabelled: 'ラベル誤りの疑い',
      unlike: 'ターゲットに似ていない',
      conflict: '重複とラベルが矛盾',
    },
    bands: { small: '重み小', middle: '重み中', large: '重み大' },
  },
})

/** A model is never certain, so its chance is not rounded up to 100%. */
export const formatChance = (chance: number | null) =>
  chance !== null && chance >= 0.995 ? '> 99%' : formatPercent(chance)

export const REASON_COLORS = { mislabelled: 'red', unlike: 'orange', conflict: 'grape' }
