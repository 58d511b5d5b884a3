import { IconGavel } from '@tabler/icons-react'
import type { Screen } from '../../../app/screen'

export default [
  {
    id: 'judge',
    section: 'paraphrases',
    order: 2,
    title: { en: 'Judge', ja: '判定' },
    icon: IconGavel,
    load: () => import('./JudgeScreen'),
  },
] satisfies Screen[]
