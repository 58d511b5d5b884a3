import { IconDatabase, IconHome, IconListCheck } from '@tabler/icons-react'
import type { Feature } from '../app/feature'
import { LABEL_KEYS } from './review/keys'

export const core: Feature = {
  screens: [
    {
      id: 'home',
      section: 'project',
      title: { en: 'Home', ja: 'ホーム' },
      icon: IconHome,
      load: () => import('./home/HomeScreen'),
    },
    {
      id: 'judgments',
      section: 'project',
      title: { en: 'All answers', ja: 'すべての回答' },
      icon: IconListCheck,
      load: () => import('./answers/JudgmentsScreen'),
    },
    {
      id: 'file',
      section: 'project',
      title: { en: 'File and backups', ja: 'バックアップ' },
      icon: IconDatabase,
      load: () => import('./project/ProjectScreen'),
      shownIn: 'both',
    },
  ],
  keys: [LABEL_KEYS],
  keyScopes: { review: { en: 'Every item', ja: 'すべての項目' } },
}
