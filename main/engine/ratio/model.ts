import { UserError } from '../user-error'
import {
  type Attribute,
  type AttributeOptions,
  describeColumns,
  type SkippedColumn,
  variableOf,
} from './attributes'
import type { Column, ColumnTable, Labels } from './column'
import type { Variable } from './counts'
import type { EstimatorName } from './estimator'
import { checkBothClasses } from './labels'
import { type Scorer, scorersFor } from './scorer'

export interface ModelSettings extends AttributeOptions {
  /** The exact name of the class column, and the class of interest. */
  label: string
  positive: string
  estimator: EstimatorName
  /** For `conservative` and `both`. */
  lambda: number
}

/** All that is needed to score and explain the rows of another table. It survives JSON. */
export interface RatioModel {
  label: string
  positive: string
  /** Of the training table, by which a table without a header is matched. */
  columns: string[]
  hasHeader: boolean
  attributes: Attribute[]
  skipped: SkippedColumn[]
  scorer: Scorer
}

export const DEFAULT_LAMBDA = 1e-3

export function variablesOf(attributes: Attribute[], columns: Column[]): Variable[] {
  const byName = new Map(columns.map((column) => [column.name, column]))
  return attributes.map((attribute) => variableOf(attribute, byName.get(attribute.column)!))
}

/** Learns from the labelled rows alone. `variables` covers every row, and `modelOf` fits any estimator. */
export function train(table: ColumnTable, labels: Labels, settings: ModelSettings) {
  const { label, positive } = settings
  checkBothClasses(labels, positive, 1)
  const candidates = table.columns.filter((column) => column.name !== label)
  const { attributes, skipped } = describeColumns(candidates, labels, settings)
  if (attributes.length === 0) {
    throw new UserError(
      'no column is left to learn from: each is the class, an id, constant or excluded',
      '学習に使える列がありません。どの列も、クラス、ID、一定の値、除外した列のどれかです',
    )
  }
  const variables = variablesOf(attributes, table.columns)
  const fit = scorersFor(variables, labels)
  const modelOf = (estimator: EstimatorName): RatioModel => ({
    label,
    positive,
    columns: table.columns.map((column) => column.name),
    hasHeader: table.hasHeader,
    attributes,
    skipped,
    scorer: fit(estimator, settings.lambda),
  })
  return { table, attributes, variables, modelOf }
}
