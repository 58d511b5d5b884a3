import type { Feature } from '../../core/feature'

export const lightVerbs = {
  operations: [
    { commands: ['paraphrase', 'judge'], load: () => import('./rewriting/files') },
    { commands: ['prh'], load: () => import('./rewriting/operations') },
    { commands: ['queue', 'sample', 'evaluate'], load: () => import('./operations') },
    { commands: ['lexicon', 'rules'], load: () => import('./lexicon/operations') },
    { commands: ['compare-judges', 'learning-curve'], load: () => import('./studies/operations') },
    {
      commands: ['learn', 'similarity', 'neighbours', 'neighbors'],
      load: () => import('./similarity/operations'),
    },
  ],
  commandGroups: {
    sample: 'draw and list samples of paraphrases to judge',
    lexicon: "show and edit a project's patterns, nouns and forms",
    rules:
      "rules induced from the project's answers, as in the paper on the synonymy of light-verb constructions",
  },
  kinds: () => import('./kinds'),
  queues: () => import('./learn-queue'),
  reports: () => import('./report'),
  parts: () => import('./lexicon/lexicon'),
  workflow: {
    name: 'light-verbs',
    isInUse: (project) =>
      project.hasRun('corpus') || project.count("SELECT 1 FROM answers WHERE kind = 'paraphrase'") > 0,
    load: () => import('./workflow'),
  },
} satisfies Feature
