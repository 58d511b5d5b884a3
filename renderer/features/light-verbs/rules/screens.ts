import { IconBook2 } from '@tabler/icons-react'
import type { Screen } from '../../../app/screen'

export default [
  {
    id: 'rules',
    section: 'paraphrases',
    order: 4,
    title: { en: 'Rules', ja: '規則' },
    icon: IconBook2,
    load: () => import('./RulesScreen'),
  },
] satisfies Screen[]
