import { IconFlask } from '@tabler/icons-react'
import type { Screen } from '../../../app/screen'

export default [
  {
    id: 'study',
    section: 'tables',
    order: 2,
    title: { en: 'Study', ja: '論文の実験' },
    icon: IconFlask,
    load: () => import('./StudyScreen'),
  },
] satisfies Screen[]
