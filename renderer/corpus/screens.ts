import { IconBooks } from '@tabler/icons-react'
import { lazy } from 'react'
import type { Screen } from '../app/screen'

export default [
  {
    id: 'corpus',
    section: 'paraphrases',
    order: 1,
    title: { en: 'Corpus', ja: 'コーパス' },
    icon: IconBooks,
    component: lazy(() => import('./CorpusScreen')),
  },
] satisfies Screen[]
