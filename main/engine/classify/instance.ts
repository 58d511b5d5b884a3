import { UserError } from '../user-error'
import type { ModelOutput } from './model-output'

/** A text to classify or, with `start` and `end`, a span in it. Each `word` is a problem of its own. */
export interface Instance {
  id: string
  text: string
  /** Where the label is of two texts together, such as a premise and this hypothesis. */
  text2?: string
  label?: string
  word?: string
  /** In code points. */
  start?: number
  /** In code points, exclusive. */
  end?: number
  domain?: string
  /** What the user's own model says of it. */
  output?: ModelOutput
}

/** A word's codes, as its thesaurus writes them: 犬 → 1.2410, 1.5501. */
export type Thesaurus = ReadonlyMap<string, readonly string[]>

export interface LabelledRow {
  /** An instance's position among its problem's instances. */
  row: number
  label: string
}

/** An instance to learn from, with its label and weight as they stand after any decision about it. */
export interface TrainingExample extends LabelledRow {
  /** 1 as a rule; 0 leaves it out. */
  weight: number
}

export interface RowPrediction {
  row: number
  label: string
  /** The two likeliest labels, the likelier first. For the SVM these are shares of its votes. */
  probabilities: { label: string; probability: number }[]
}

/** A table holds a number for each feature and label, so a column of ids taken for labels would fill memory. */
export const MAX_LABELS = 200

export const tooManyLabels = (count: number) =>
  new UserError(
    `one problem has ${count} different labels, over the limit of ${MAX_LABELS}; check which columns hold the label and the word`,
    `1つの問題にラベルが${count}種類あり、上限の${MAX_LABELS}を超えています。ラベルと語の列の指定を確かめてください`,
  )

/** The instances that have a label, each at weight 1. */
export const examplesOf = (instances: readonly Instance[]): TrainingExample[] =>
  instances.flatMap(({ label }, row) => (label === undefined ? [] : { row, label, weight: 1 }))

export const rowsOf = (items: readonly { row: number }[]) => items.map(({ row }) => row)

export const canLearnFrom = (examples: readonly TrainingExample[]) =>
  examples.some(({ weight }) => weight > 0)
