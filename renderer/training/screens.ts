import { IconChartDots, IconListSearch, IconStack2, IconTag } from '@tabler/icons-react'
import { lazy } from 'react'
import type { Screen } from '../app/screen'

export default [
  {
    id: 'instances',
    section: 'training',
    order: 1,
    title: { en: 'Data', ja: 'データ' },
    icon: IconStack2,
    component: lazy(() => import('./data/DataScreen')),
  },
  {
    id: 'review',
    section: 'training',
    order: 2,
    title: { en: 'Review', ja: '点検' },
    icon: IconListSearch,
    component: lazy(() => import('./review/ReviewScreen')),
  },
  {
    id: 'label',
    section: 'training',
    order: 3,
    title: { en: 'Label the target', ja: 'ラベル付け' },
    icon: IconTag,
    component: lazy(() => import('./label/LabelScreen')),
  },
  {
    id: 'runs',
    section: 'training',
    order: 4,
    title: { en: 'Evaluate models', ja: 'モデルの評価' },
    icon: IconChartDots,
    component: lazy(() => import('./runs/RunsScreen')),
  },
] satisfies Screen[]
