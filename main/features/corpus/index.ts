import type { Feature } from '../../core/feature'

export const corpus = {
  operations: [
    { commands: ['corpus', 'candidates'], load: () => import('./operations') },
    { commands: ['tokenize', 'triples'], load: () => import('./analyze') },
  ],
  commandGroups: { corpus: "add, list and search a project's text" },
  parts: () => import('./merge'),
} satisfies Feature
