import { IconChartBar } from '@tabler/icons-react'
import { lazy } from 'react'
import type { Screen } from '../app/screen'

export default [
  {
    id: 'evaluate',
    section: 'paraphrases',
    order: 3,
    title: { en: 'Evaluate', ja: '評価' },
    icon: IconChartBar,
    component: lazy(() => import('./EvaluateScreen')),
  },
] satisfies Screen[]
