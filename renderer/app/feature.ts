import type { Icon } from '@tabler/icons-react'
import type { ComponentType } from 'react'
import type { Localized } from '../../main/hosts/api/types'
import type { CardView } from '../core/review/cards'
import type { KeyAction } from './keys'

export const SECTIONS = {
  paraphrases: { en: 'Paraphrases', ja: '言い換え' },
  pairs: { en: 'Sentence pairs', ja: '文ペア' },
  training: { en: 'Training data', ja: '訓練データ' },
  tables: { en: 'Tables', ja: '表' },
  team: { en: 'Team', ja: 'チーム' },
  project: { en: 'Project', ja: 'プロジェクト' },
} satisfies Record<string, Localized>

/** An entry of the navigation. */
export interface Screen {
  /** Its address: `#ID`. */
  id: string
  section: keyof typeof SECTIONS

  title: Localized
  icon: Icon
  load: () => Promise<{ default: ComponentType }>
  /** Which files show it: whole projects (the default), files made for one annotator, or both. */
  shownIn?: 'assignment' | 'both'
}

/** What a feature adds to the window. Each folder exports its own from `index.ts`. */
export interface Feature {
  screens: Screen[]
  /** A kind of item that has none is shown as a list of its content. */
  cards?: CardView[]
  /** Those of answers need no listing, since they follow from the questions. */
  keys?: Record<string, KeyAction>[]
  /** Headings in the editor of keys. A scope that is named after a kind of item has the kind's title by default. */
  keyScopes?: Record<string, Localized>
}
