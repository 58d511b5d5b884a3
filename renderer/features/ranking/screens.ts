import { IconSortDescending } from '@tabler/icons-react'
import type { Screen } from '../../app/screen'

export default [
  {
    id: 'rank',
    section: 'tables',
    order: 1,
    title: { en: 'Rank', ja: 'ランキング' },
    icon: IconSortDescending,
    load: () => import('./RankScreen'),
  },
] satisfies Screen[]
