import { IconDatabase } from '@tabler/icons-react'
import type { Screen } from '../../app/screen'

export default [
  {
    id: 'file',
    section: 'project',
    order: 2,
    title: { en: 'File and backups', ja: 'バックアップ' },
    icon: IconDatabase,
    load: () => import('./ProjectScreen'),
    shownIn: 'both',
  },
] satisfies Screen[]
