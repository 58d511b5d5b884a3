import { IconWriting } from '@tabler/icons-react'
import type { Screen } from '../../../app/screen'

export default [
  {
    id: 'try',
    section: 'paraphrases',
    order: 6,
    title: { en: 'Try', ja: '試す' },
    icon: IconWriting,
    load: () => import('./TryScreen'),
  },
] satisfies Screen[]
