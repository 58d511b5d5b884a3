import { IconBooks } from '@tabler/icons-react'
import type { Screen } from '../../app/screen'

export default [
  {
    id: 'corpus',
    section: 'paraphrases',
    order: 1,
    title: { en: 'Corpus', ja: 'コーパス' },
    icon: IconBooks,
    load: () => import('./CorpusScreen'),
  },
] satisfies Screen[]
