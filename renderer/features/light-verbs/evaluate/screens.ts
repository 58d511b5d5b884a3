import { IconChartBar } from '@tabler/icons-react'
import type { Screen } from '../../../app/screen'

export default [
  {
    id: 'evaluate',
    section: 'paraphrases',
    order: 3,
    title: { en: 'Evaluate', ja: '評価' },
    icon: IconChartBar,
    load: () => import('./EvaluateScreen'),
  },
] satisfies Screen[]
