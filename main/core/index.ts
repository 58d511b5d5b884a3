import type { Feature } from './feature'

/** What every project has, whichever features it uses. */
export const core = {
  operations: [
    { commands: ['backup'], load: () => import('./operations') },
    { commands: ['status'], load: () => import('./home') },
    { commands: ['judgments'], load: () => import('./answers/operations') },
    { commands: [], load: () => import('./review/operations') },
    { commands: ['questions'], load: () => import('./questions/operations') },
  ],
  commandGroups: {
    backup: 'copy a project safely, even while it is open',
    judgments: "add, list and export people's answers",
    questions: 'declare what is asked about pairs, and the labels of instances',
  },
  queues: () => import('./review/list-queue'),
  parts: () => import('./questions/history'),
} satisfies Feature
