// What the figures that the commands print mean.

import type { Printer } from '../../core/operation'

export const MEANINGS = {
  weight: 'The weight is how much an instance counts in training: 1 as usual, and 0 if it is left out.',
  suspicion:
    'The suspicion is the chance that the label is wrong. Suggested is the label that the text points to.',
  ratio: 'The ratio is above 1 where a source instance is more like the target than the average one is.',
  flags:
    'Of the ranked labels, the mislabelled are more likely wrong than right, the unlike are unlike the target, and those in conflict have a copy with another label.',
  gain: 'The gain is how many more target answers are right without the instance. Each change is from the answer with it to the answer without it.',
  scores:
    'Accuracy is the share of right answers. Macro-F1 counts every class equally. MCC is 0 for guessing and 1 for no mistake.',
  changes:
    'Won and lost count the instances that only this model, or only the baseline, got right. A gain or a loss needs p < 0.05 in a paired test.',
  runs: 'Each model has its accuracy. A run is stale if the data, decisions or labels have changed since.',
  methods:
    'Each figure is the accuracy of a model trained on one domain and scored on another, averaged over the words.',
  methodNames:
    'Base uses no weights, Mtd raw density ratios, and Ours three levels of them. G and L are the Gaussian and linear kernels, M is maximum entropy, S is an SVM, and MFS is the commonest label.',
  agreement: "Agreement is the share of the source's labels that the model gives too.",
}

/** Under a table that a person reads. */
export function explain(out: Printer, ...sentences: string[]): void {
  if (!out.json) for (const sentence of sentences) out.note(sentence)
}
