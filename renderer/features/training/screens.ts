import { IconChartDots, IconListSearch, IconStack2, IconTag } from '@tabler/icons-react'
import type { Screen } from '../../app/screen'

export default [
  {
    id: 'instances',
    section: 'training',
    order: 1,
    title: { en: 'Data', ja: 'データ' },
    icon: IconStack2,
    load: () => import('./data/DataScreen'),
  },
  {
    id: 'review',
    section: 'training',
    order: 2,
    title: { en: 'Review', ja: '点検' },
    icon: IconListSearch,
    load: () => import('./review/ReviewScreen'),
  },
  {
    id: 'label',
    section: 'training',
    order: 3,
    title: { en: 'Label the target', ja: 'ラベル付け' },
    icon: IconTag,
    load: () => import('./label/LabelScreen'),
  },
  {
    id: 'runs',
    section: 'training',
    order: 4,
    title: { en: 'Evaluate models', ja: 'モデルの評価' },
    icon: IconChartDots,
    load: () => import('./runs/RunsScreen'),
  },
] satisfies Screen[]
