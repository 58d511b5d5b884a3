import type { Feature } from './feature'

/** What every project has, whichever features it uses. */
export const core = {
  operations: [
    { commands: ['backup'], load: () => import('./operations') },
    { commands: ['judgments'], load: () => import('./answers/operations') },
    { commands: [], load: () => import('./review/operations') },
  ],
  commandGroups: {
    backup: 'copy a project safely, even while it is open',
    judgments: "add, list and export people's answers",
  },
  queues: () => import('./review/list-queue'),
} satisfies Feature
