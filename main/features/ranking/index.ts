import type { Feature } from '../../core/feature'

export const ranking = {
  operations: [
    { commands: ['ratio'], load: () => import('./ratio') },
    { commands: ['ratio-study'], load: () => import('./study') },
    { commands: ['rankings'], load: () => import('./operations') },
  ],
  commandGroups: { rankings: 'the ranked tables that a project keeps' },
  kinds: () => import('./rows'),
  queues: async () => ({ default: (await import('./rows')).rowQueues }),
  parts: async () => ({
    default: [(await import('./rankings')).rankingsPart, (await import('./study')).studyPart],
  }),
  reports: () => import('./report'),
  workflow: {
    name: 'ranking',
    isInUse: (project) => project.hasRun('ranking'),
    load: () => import('./workflow'),
  },
} satisfies Feature
