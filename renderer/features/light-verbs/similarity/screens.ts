import { IconTopologyStar3 } from '@tabler/icons-react'
import type { Screen } from '../../../app/screen'

export default [
  {
    id: 'similarity',
    section: 'paraphrases',
    order: 5,
    title: { en: 'Similar verbs', ja: '似た動詞' },
    icon: IconTopologyStar3,
    load: () => import('./SimilarityScreen'),
  },
] satisfies Screen[]
