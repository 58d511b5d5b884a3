import type { Check } from '../../../../main/hosts/api/types'
import type { Outputs } from '../../../app/api'
import { defineMessages } from '../../../app/language'

export type AuditSummary = Outputs['training']['audit']['summary']
export type Audit = NonNullable<AuditSummary['audit']>
export type CheckName = Check | 'suspects' | 'misleading'

export const checkTitles = defineMessages<Record<CheckName, string>>({
  en: {
    suspects: 'Probably mislabelled',
    disagreeing: 'Copies with different labels',
    missed: 'The model gets wrong',
    rare: 'In rare classes',
    copy: 'Copies',
    'near-copy': 'Near copies',
    leak: 'Copies of test texts',
    shared: 'Also in the target',
    outlier: 'Outliers',
    empty: 'Empty',
    mojibake: 'Wrong encoding',
    'lost-characters': 'Lost characters',
    markup: 'Markup left in',
    misleading: 'Misleading instances',
  },
  ja: {
    suspects: 'ラベル誤りの疑い',
    disagreeing: 'ラベルの違う重複',
    missed: 'モデルが誤る事例',
    rare: '少数クラスの事例',
    copy: '重複',
    'near-copy': 'ほぼ重複',
    leak: 'テスト文の重複',
    shared: 'ターゲットとの重複',
    outlier: '外れ値',
    empty: '中身がない',
    mojibake: '文字化け',
    'lost-characters': '文字の欠け',
    markup: 'マークアップの残り',
    misleading: '誤誘導する事例',
  },
})
