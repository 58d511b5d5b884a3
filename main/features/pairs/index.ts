import type { Feature } from '../../core/feature'

export const pairs = {
  operations: [
    { commands: ['pairs'], load: () => import('./operations') },
    { commands: ['pairs'], load: () => import('./rewrites') },
    { commands: ['pairs'], load: () => import('./results/operations') },
    { commands: ['pairs'], load: () => import('./metrics/operations') },
  ],
  commandGroups: {
    pairs: 'add pairs of sentences and their ratings, and compare the systems that wrote them',
  },
  declaredKinds: () => import('./kinds'),
  queues: () => import('./queues'),
  reports: () => import('./report'),
  parts: () => import('./files'),
  workflow: {
    name: 'pairs',
    isInUse: (project) => project.hasRun('pairs'),
    load: () => import('./workflow'),
  },
} satisfies Feature
