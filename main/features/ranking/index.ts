import type { Feature } from '../../core/feature'

export const ranking = {
  operations: [
    { commands: ['ratio'], load: () => import('./ratio') },
    { commands: ['ratio-study'], load: () => import('./study') },
    { commands: [], load: () => import('./operations') },
  ],
  kinds: () => import('./rows'),
  queues: async () => ({ default: [(await import('./rows')).rowsQueue] }),
  parts: () => import('./rankings'),
  workflow: {
    name: 'ranking',
    isInUse: (project) => project.hasRun('ranking'),
    load: () => import('./workflow'),
  },
} satisfies Feature
