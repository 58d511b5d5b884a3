import type { Localized } from '../../../engine/user-error'
import type { Check, MISLEADING, SUSPECTS } from './remarks'

/** What each figure of an audit counts, for the window and the command line. */
export const AUDIT_MEANINGS: Record<Check | typeof SUSPECTS | typeof MISLEADING, Localized> = {
  suspects: {
    en: 'The label is more likely wrong than right.',
    ja: 'ラベルが誤っている確率が半分を超えています。',
  },
  disagreeing: {
    en: 'One of the labels is wrong, unless the small difference is what decides it.',
    ja: 'わずかな違いでラベルが決まるのでなければ、どちらかが誤りです。',
  },
  missed: {
    en: 'A model that has not seen the instance gives another label.',
    ja: 'その事例を学習していないモデルが、別のラベルを予測します。',
  },
  rare: {
    en: 'Their class has too few instances to learn well.',
    ja: '事例が少なく、十分に学習できないクラスのものです。',
  },
  copy: {
    en: 'They repeat an earlier text and its label. The first of each is not counted.',
    ja: '先にある事例とテキストもラベルも同じです。最初の 1 件は数えません。',
  },
  'near-copy': {
    en: 'They differ from another text with their label by a slip or a word. One of each is not counted.',
    ja: '同じラベルのテキストと、誤字や 1 語ほどしか違いません。各組の 1 件は数えません。',
  },
  leak: {
    en: 'They would give test answers away, so they are already kept out of training.',
    ja: 'テストの答えが漏れるため、すでに学習から除いています。',
  },
  shared: {
    en: 'Source texts with a copy or near copy in the target.',
    ja: 'ターゲットに同じか、ほぼ同じテキストがあるソースの事例です。',
  },
  outlier: {
    en: 'They are unlike the rest, as a text in another language or style is.',
    ja: '言語や文体が違うなど、ほかのテキストと似ていません。',
  },
  empty: {
    en: 'They have no word, or only a placeholder such as “nan”.',
    ja: '語がないか、「nan」のような欠損値の印だけです。',
  },
  mojibake: {
    en: 'They were once read in the wrong encoding, as in “cafÃ©”.',
    ja: '「縺薙ｌ」のように、違う文字コードで読まれた跡があります。',
  },
  'lost-characters': {
    en: 'They have replacement marks or control codes where characters were.',
    ja: '文字の代わりに置換文字や制御コードが入っています。',
  },
  markup: {
    en: 'They have HTML tags, entities such as “&amp;”, or escapes.',
    ja: 'HTML のタグ、「&amp;」のような参照、エスケープが残っています。',
  },
  misleading: {
    en: 'A model trained without one of these gets more of the target right.',
    ja: 'その事例を除いて学習すると、ターゲットの正解が増えます。',
  },
}
