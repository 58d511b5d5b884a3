import type { Feature } from '../../core/feature'

export const team = {
  operations: [
    { commands: ['guidelines', 'assign', 'assignments'], load: () => import('./assign/operations') },
    { commands: ['annotators'], load: () => import('./annotators') },
    { commands: ['merge'], load: () => import('./merge/merge') },
    { commands: ['agreement', 'adjudicate', 'gold'], load: () => import('./operations') },
    { commands: ['score'], load: () => import('./systems/operations') },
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
  workflow: {
    name: 'team',
    isInUse: (project) =>
      project.count(`SELECT EXISTS (SELECT 1 FROM lists WHERE purpose = 'assignment') OR EXISTS (SELECT 1 FROM golds)
        OR (SELECT min(annotator) FROM events WHERE queue NOTNULL) < (SELECT max(annotator) FROM events WHERE queue NOTNULL)
        OR EXISTS (SELECT 1 FROM items WHERE dispute NOTNULL)`) > 0,
    load: () => import('./workflow'),
  },
} satisfies Feature
