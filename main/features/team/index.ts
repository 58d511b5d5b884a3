import type { Feature } from '../../core/feature'

export const team = {
  operations: [
    { commands: ['guidelines', 'assign', 'assignments'], load: () => import('./assign/operations') },
    { commands: ['annotators'], load: () => import('./annotators') },
    { commands: ['merge'], load: () => import('./merge/merge') },
    { commands: ['agreement', 'adjudicate', 'gold', 'score'], load: () => import('./operations') },
    { commands: ['publish'], load: () => import('./publish/publish') },
    { commands: ['import', 'export'], load: () => import('./interchange') },
  ],
  commandGroups: {
    guidelines: 'write and read the guidelines shown beside each item',
    annotators: 'list, rename, join and set aside the people who answer',
    assignments: 'show who still owes what, and withdraw or hand on an assignment',
    adjudicate: 'list disagreements, and rule on them',
    gold: 'freeze and read named versions of the labels',
    score: 'score systems against a gold version, and compare them',
  },
  queues: () => import('./disputes'),
} satisfies Feature
