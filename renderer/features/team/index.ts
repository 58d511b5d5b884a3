import {
  IconAward,
  IconChecklist,
  IconGitMerge,
  IconReport,
  IconScale,
  IconUserEdit,
  IconUsers,
} from '@tabler/icons-react'
import type { Feature } from '../../app/feature'
import { OwedNow } from './Owed'

export const team: Feature = {
  onHome: { workflow: 'team', Panel: OwedNow },
  screens: [
    {
      id: 'assignment',
      section: 'team',
      title: { en: 'Your items', ja: '担当の項目' },
      icon: IconChecklist,
      load: () => import('./AssignmentScreen'),
      shownIn: 'assignment',
    },
    {
      id: 'assign',
      section: 'team',
      title: { en: 'Assign', ja: '割り当て' },
      icon: IconUsers,
      load: () => import('./AssignScreen'),
    },
    {
      id: 'merge',
      section: 'team',
      title: { en: 'Merge', ja: 'マージ' },
      icon: IconGitMerge,
      load: () => import('./MergeScreen'),
      shownIn: 'both',
    },
    {
      id: 'annotators',
      section: 'team',
      title: { en: 'Annotators', ja: '判定者' },
      icon: IconUserEdit,
      load: () => import('./AnnotatorsScreen'),
    },
    {
      id: 'agreement',
      section: 'team',
      title: { en: 'Agreement', ja: '一致度' },
      icon: IconScale,
      load: () => import('./AgreementScreen'),
    },
    {
      id: 'gold',
      section: 'team',
      title: { en: 'Gold', ja: '正解データ' },
      icon: IconAward,
      load: () => import('./GoldScreen'),
    },
    {
      id: 'publish',
      section: 'project',
      title: { en: 'Publish', ja: '公開と連携' },
      icon: IconReport,
      load: () => import('./PublishScreen'),
    },
  ],
}
