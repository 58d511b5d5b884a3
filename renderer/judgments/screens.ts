import { IconListCheck } from '@tabler/icons-react'
import { lazy } from 'react'
import type { Screen } from '../app/screen'

export default [
  {
    id: 'judgments',
    section: 'project',
    order: 1,
    title: { en: 'Judgments', ja: '判定の一覧' },
    icon: IconListCheck,
    component: lazy(() => import('./JudgmentsScreen')),
  },
] satisfies Screen[]
