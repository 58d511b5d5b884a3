import type { Feature } from '../../core/feature'

export const training = {
  operations: [
    { commands: ['instances'], load: () => import('./data/operations') },
    { commands: ['instances'], load: () => import('./review/operations') },
    { commands: ['instances'], load: () => import('./review/checks') },
    { commands: ['instances'], load: () => import('./models/operations') },
    { commands: ['instances'], load: () => import('./audit/operations') },
    { commands: ['models'], load: () => import('./own-models/operations') },
    { commands: ['predict', 'compare', 'misleading'], load: () => import('./classify/operations') },
    { commands: ['suspects'], load: () => import('./classify/suspects-command') },
    { commands: ['duplicates'], load: () => import('./audit/duplicates') },
  ],
  commandGroups: {
    instances: "add, clean, label, evaluate and export a project's training data",
    models: "bring your own model's outputs to a project",
  },
  kinds: () => import('./kinds'),
  queues: () => import('./queues'),
  parts: () => import('./data/merge'),
  reports: () => import('./report'),
  workflow: {
    name: 'training',
    isInUse: (project) => project.hasRun('instances'),
    load: () => import('./workflow'),
  },
} satisfies Feature
