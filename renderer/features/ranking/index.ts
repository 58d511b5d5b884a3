import { IconFlask, IconSortDescending } from '@tabler/icons-react'
import type { Feature } from '../../app/feature'

import { membershipCard, rowCard } from './row.card'

export const ranking: Feature = {
  screens: [
    {
      id: 'rank',
      section: 'ranking',
      title: { en: 'Rank', ja: 'ランキング' },
      icon: IconSortDescending,
      load: () => import('./RankScreen'),
    },
    {
      id: 'study',
      section: 'papers',
      paper: { en: 'A likelihood ratio estimator for discrete attributes', ja: '離散属性の尤度比推定' },
      title: { en: 'Synthetic study', ja: '人工データの実験' },
      icon: IconFlask,
      load: () => import('./study/StudyScreen'),
    },
  ],
  cards: [rowCard, membershipCard],
  keyScopes: {
    membership: { en: 'Rows that pass a threshold', ja: 'しきい値を通過した行' },
    row: { en: 'Rows of a table', ja: '表の行' },
  },
}
