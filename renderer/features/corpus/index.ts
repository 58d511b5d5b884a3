import { IconBooks } from '@tabler/icons-react'
import type { Feature } from '../../app/feature'

export const corpus: Feature = {
  screens: [
    {
      id: 'corpus',
      section: 'light-verbs',
      title: { en: 'Corpus', ja: 'コーパス' },
      icon: IconBooks,
      load: () => import('./CorpusScreen'),
    },
  ],
}
