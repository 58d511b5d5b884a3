import { IconTopologyStar3 } from '@tabler/icons-react'
import { lazy } from 'react'
import type { Screen } from '../app/screen'

export default [
  {
    id: 'similarity',
    section: 'paraphrases',
    order: 5,
    title: { en: 'Similar verbs', ja: '似た動詞' },
    icon: IconTopologyStar3,
    component: lazy(() => import('./SimilarityScreen')),
  },
] satisfies Screen[]
