import { type Attribute, levelCount } from './attributes'
import { type Column, valueAt } from './column'
import { MISSING } from './counts'
import { type RatioModel, variablesOf } from './model'
import { termLogRatios, termVariable } from './scorer'

/** What one attribute, or one pair of them, adds to a row's score. */
export interface Contribution {
  columns: string[]
  /** As written, with the bin of each that is a number. */
  values: { written: string; bin: string | null }[]
  state: 'seen' | 'unseen' | 'missing'
  /** Training rows with this value, in the class and outside it. */
  positive: number
  negative: number
  logRatio: number
  weight: number
  contribution: number
}

/** A bin as an inequality, or a category as its value; '' for the missing value and null for an unseen one. */
export function levelName(attribute: Attribute, level: number): string | null {
  if (level === MISSING) return ''
  if (level === levelCount(attribute) - 1) return null
  if (attribute.kind === 'category') return attribute.values[level - 1]!
  const [from, to] = [attribute.edges[level - 2], attribute.edges[level - 1]]
  if (from === undefined) return to === undefined ? 'x' : `x < ${to}`
  return to === undefined ? `${from} ≤ x` : `${from} ≤ x < ${to}`
}

/** The contributions add up to the row's score. The largest come first. */
export function explainRow(
  { attributes, scorer }: RatioModel,
  columns: Column[],
  row: number,
): Contribution[] {
  const single = columns.map((column) => ({
    ...column,
    codes: column.codes.subarray(row, row + 1),
    numbers: column.numbers?.subarray(row, row + 1),
  }))
  const variables = variablesOf(attributes, single)
  const values = attributes.map((attribute, k) => ({
    written: valueAt(
      single.find((column) => column.name === attribute.column)!,
      0,
    ),
    bin: attribute.kind === 'number' ? levelName(attribute, variables[k]!.levels[0]!) || null : null,
  }))
  const contributions = scorer.terms.map((term): Contribution => {
    const level = termVariable(term, variables).levels[0]!
    const [positive, negative] = [term.counts.positive[level]!, term.counts.negative[level]!]
    const logRatio = termLogRatios(term, scorer)[level]!
    const isMissing = term.attributes.some((k) => variables[k]!.levels[0] === MISSING)
    return {
      columns: term.attributes.map((k) => attributes[k]!.column),
      values: term.attributes.map((k) => values[k]!),
      state: isMissing ? 'missing' : positive + negative === 0 ? 'unseen' : 'seen',
      positive,
      negative,
      logRatio,
      weight: term.weight,
      contribution: term.weight * logRatio,
    }
  })
  return contributions.sort((a, b) => Math.abs(b.contribution) - Math.abs(a.contribution))
}

const LEVELS_SHOWN = 100

/** Each term's weight, with the counts and log ratios of an attribute's bins or commonest values. */
export function describeTerms({ attributes, scorer }: RatioModel) {
  return scorer.terms.map((term) => {
    const columns = term.attributes.map((k) => attributes[k]!.column)
    if (columns.length > 1)
      return { columns, kind: 'pair' as const, weight: term.weight, levelCount: null, levels: [] }
    const attribute = attributes[term.attributes[0]!]!
    const logRatios = termLogRatios(term, scorer)
    const levels = term.counts.positive
      .map((positive, level) => ({ level, positive, negative: term.counts.negative[level]! }))
      .filter(({ positive, negative }) => positive + negative > 0)
    if (attribute.kind === 'category')
      levels.sort((a, b) => b.positive + b.negative - a.positive - a.negative)
    const shown = levels.slice(0, LEVELS_SHOWN).map(({ level, ...counts }) => ({
      value: levelName(attribute, level) ?? '',
      ...counts,
      logRatio: logRatios[level]!,
    }))
    return { columns, kind: attribute.kind, weight: term.weight, levelCount: levels.length, levels: shown }
  })
}
