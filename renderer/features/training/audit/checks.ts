import type { Check } from '../../../../main/hosts/api/types'
import type { Outputs } from '../../../app/api'
import { defineMessages } from '../../../app/language'

export type AuditSummary = Outputs['training']['audit']['summary']
export type Audit = NonNullable<AuditSummary['audit']>
export type CheckName = Check | 'suspects' | 'misleading'

/** Each figure's name, and what it means. */
export const checkTexts = defineMessages<Record<CheckName, { title: string; help: string }>>({
  en: {
    suspects: { title: 'Probably mislabelled', help: 'The label is more likely wrong than right.' },
    disagreeing: {
      title: 'Copies with different labels',
      help: 'One of the labels is wrong, unless the small difference is what decides it.',
    },
    missed: {
      title: 'The model gets wrong',
      help: 'A model that has not seen the instance gives another label.',
    },
    rare: { title: 'In rare classes', help: 'Their class has too few instances to learn well.' },
    copy: {
      title: 'Copies',
      help: 'They repeat an earlier text and its label. The first of each is not counted.',
    },
    'near-copy': {
      title: 'Near copies',
      help: 'They differ from another text with their label by a slip or a word. One of each is not counted.',
    },
    leak: {
      title: 'Copies of test texts',
      help: 'They would give test answers away, so they are already kept out of training.',
    },
    shared: { title: 'Also in the target', help: 'Source texts with a copy or near copy in the target.' },
    outlier: {
      title: 'Outliers',
      help: 'They are unlike the rest, as a text in another language or style is.',
    },
    empty: { title: 'Empty', help: 'They have no word, or only a placeholder such as “nan”.' },
    mojibake: { title: 'Wrong encoding', help: 'They were once read in the wrong encoding, as in “cafÃ©”.' },
    'lost-characters': {
      title: 'Lost characters',
      help: 'They have replacement marks or control codes where characters were.',
    },
    markup: { title: 'Markup left in', help: 'They have HTML tags, entities such as “&amp;”, or escapes.' },
    misleading: {
      title: 'Misleading instances',
      help: 'A model trained without one of these gets more of the target right.',
    },
  },
  ja: {
    suspects: { title: 'ラベル誤りの疑い', help: 'ラベルが誤っている確率が半分を超えています。' },
    disagreeing: {
      title: 'ラベルの違う重複',
      help: 'わずかな違いでラベルが決まるのでなければ、どちらかが誤りです。',
    },
    missed: { title: 'モデルが誤る事例', help: 'その事例を学習していないモデルが、別のラベルを予測します。' },
    rare: { title: '少数クラスの事例', help: '事例が少なく、十分に学習できないクラスのものです。' },
    copy: { title: '重複', help: '先にある事例とテキストもラベルも同じです。最初の 1 件は数えません。' },
    'near-copy': {
      title: 'ほぼ重複',
      help: '同じラベルのテキストと、誤字や 1 語ほどしか違いません。各組の 1 件は数えません。',
    },
    leak: { title: 'テスト文の重複', help: 'テストの答えが漏れるため、すでに学習から除いています。' },
    shared: {
      title: 'ターゲットとの重複',
      help: 'ターゲットに同じか、ほぼ同じテキストがあるソースの事例です。',
    },
    outlier: { title: '外れ値', help: '言語や文体が違うなど、ほかのテキストと似ていません。' },
    empty: { title: '中身がない', help: '語がないか、「nan」のような欠損値の印だけです。' },
    mojibake: { title: '文字化け', help: '「縺薙ｌ」のように、違う文字コードで読まれた跡があります。' },
    'lost-characters': { title: '文字の欠け', help: '文字の代わりに置換文字や制御コードが入っています。' },
    markup: {
      title: 'マークアップの残り',
      help: 'HTML のタグ、「&amp;」のような参照、エスケープが残っています。',
    },
    misleading: {
      title: '誤誘導する事例',
      help: 'その事例を除いて学習すると、ターゲットの正解が増えます。',
    },
  },
})
