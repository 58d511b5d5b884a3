import { IconListCheck } from '@tabler/icons-react'
import type { Screen } from '../../app/screen'

export default [
  {
    id: 'judgments',
    section: 'project',
    order: 1,
    title: { en: 'Judgments', ja: '判定の一覧' },
    icon: IconListCheck,
    load: () => import('./JudgmentsScreen'),
  },
] satisfies Screen[]
