import { IconAward, IconChecklist, IconGitMerge, IconReport, IconScale, IconUsers } from '@tabler/icons-react'
import type { Screen } from '../../app/screen'

export default [
  {
    id: 'assignment',
    section: 'team',
    order: 0,
    title: { en: 'Your items', ja: '担当の項目' },
    icon: IconChecklist,
    load: () => import('./AssignmentScreen'),
    shownIn: 'assignment',
  },
  {
    id: 'assign',
    section: 'team',
    order: 1,
    title: { en: 'Assign', ja: '割り当て' },
    icon: IconUsers,
    load: () => import('./AssignScreen'),
  },
  {
    id: 'merge',
    section: 'team',
    order: 2,
    title: { en: 'Merge', ja: 'マージ' },
    icon: IconGitMerge,
    load: () => import('./MergeScreen'),
    shownIn: 'both',
  },
  {
    id: 'agreement',
    section: 'team',
    order: 3,
    title: { en: 'Agreement', ja: '一致度' },
    icon: IconScale,
    load: () => import('./AgreementScreen'),
  },
  {
    id: 'gold',
    section: 'team',
    order: 4,
    title: { en: 'Gold', ja: '正解データ' },
    icon: IconAward,
    load: () => import('./GoldScreen'),
  },
  {
    id: 'publish',
    section: 'team',
    order: 5,
    title: { en: 'Publish', ja: '公開と連携' },
    icon: IconReport,
    load: () => import('./PublishScreen'),
  },
] satisfies Screen[]
