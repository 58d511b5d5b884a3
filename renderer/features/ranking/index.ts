import { IconFlask, IconSortDescending } from '@tabler/icons-react'
import type { Feature } from '../../app/feature'
import { rowCard } from './row.card'

export const ranking: Feature = {
  screens: [
    {
      id: 'rank',
      section: 'tables',
      title: { en: 'Rank', ja: 'ランキング' },
      icon: IconSortDescending,
      load: () => import('./RankScreen'),
    },
    {
      id: 'study',
      section: 'tables',
      title: { en: 'Study', ja: '論文の実験' },
      icon: IconFlask,
      load: () => import('./study/StudyScreen'),
    },
  ],
  cards: [rowCard],
  keyScopes: { row: { en: 'Rows of a table', ja: '表の行' } },
}
