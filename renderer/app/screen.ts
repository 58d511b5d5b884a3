import type { Icon } from '@tabler/icons-react'
import type { ComponentType } from 'react'
import type { Localized } from '../../main/hosts/api/types'

export const SECTIONS = {
  paraphrases: { en: 'Paraphrases', ja: '言い換え' },
  training: { en: 'Training data', ja: '訓練データ' },
  tables: { en: 'Tables', ja: '表' },
  team: { en: 'Team', ja: 'チーム' },
  project: { en: 'Project', ja: 'プロジェクト' },
} satisfies Record<string, Localized>

/** An entry of the navigation. Each folder lists its own as the default export of `screens.ts`. */
export interface Screen {
  /** Its address: `#ID`. */
  id: string
  section: keyof typeof SECTIONS
  /** Its place within the section. */
  order: number
  title: Localized
  icon: Icon
  load: () => Promise<{ default: ComponentType }>
  /** Which files show it: whole projects (the default), files made for one annotator, or both. */
  shownIn?: 'assignment' | 'both'
}
