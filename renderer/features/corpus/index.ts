import { IconBooks } from '@tabler/icons-react'
import type { Feature } from '../../app/feature'

export const corpus: Feature = {
  screens: [
    {
      id: 'corpus',
      section: 'paraphrases',
      title: { en: 'Corpus', ja: 'コーパス' },
      icon: IconBooks,
      load: () => import('./CorpusScreen'),
    },
  ],
}
