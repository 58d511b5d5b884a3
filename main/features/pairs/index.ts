import type { Feature } from '../../core/feature'

export const pairs = {
  operations: [
    { commands: ['pairs'], load: () => import('./operations') },
    { commands: ['pairs'], load: () => import('./rewrites') },
    { commands: ['pairs'], load: () => import('./results/operations') },
  ],
  commandGroups: {
    pairs: 'add pairs of sentences and their ratings, and compare the systems that wrote them',
  },
  declaredKinds: () => import('./kinds'),
  queues: () => import('./queue'),
  parts: () => import('./files'),
  reports: () => import('./results/report'),
} satisfies Feature
