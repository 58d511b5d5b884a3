import { IconWriting } from '@tabler/icons-react'
import { lazy } from 'react'
import type { Screen } from '../app/screen'

export default [
  {
    id: 'try',
    section: 'paraphrases',
    order: 6,
    title: { en: 'Try', ja: '試す' },
    icon: IconWriting,
    component: lazy(() => import('./TryScreen')),
  },
] satisfies Screen[]
