import type { Localized } from '../../../main/hosts/api/types'
import { withNote } from '../../app/format'
import { localize } from '../../app/language'

const PURPOSES: Record<string, Localized> = {
  test: { en: 'Test sample', ja: 'テストサンプル' },
  training: { en: 'Training sample', ja: '訓練サンプル' },
}

/** The name that commands take, after what it is for. */
export const sampleTitle = ({ name, purpose }: { name: string; purpose: string }) =>
  withNote(localize(PURPOSES[purpose]!), name)
