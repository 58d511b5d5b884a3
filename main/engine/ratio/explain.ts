import { type Attribute, levelCount, levelReader } from './attributes'
import { type Column, valueAt } from './column'
import { MISSING } from './counts'
import type { RatioModel } from './model'
import type { Ranking } from './ranking'
import { termLogRatios } from './scorer'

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
function levelName(attribute: Attribute, level: number): string | null {
  if (level === MISSING) return ''
  if (level === levelCount(attribute) - 1) return null
  if (attribute.kind === 'category') return attribute.values[level - 1]!
  const [from, to] = [attribute.edges[level - 2], attribute.edges[level - 1]]
  if (from === undefined) return to === undefined ? 'x' : `x < ${to}`
  return to === undefined ? `${from} ≤ x` : `${from} ≤ x < ${to}`
}

/** Explains any row of a table by one model. The contributions add up to its score; the largest come first. */
function rowExplainer(
  { attributes, scorer }: RatioModel,
  columns: Column[],
): (row: number) => Contribution[] {
  const own = attributes.map((attribute) => columns.find(({ name }) => name === attribute.column)!)
  const readers = attributes.map((attribute, k) => levelReader(attribute, own[k]!))
  const logRatios = scorer.terms.map((term) => termLogRatios(term, scorer))
  return (row) => {
    const levels = readers.map((levelAt) => levelAt(row))
    const valueOf = (k: number) => ({
      written: valueAt(own[k]!, row),
      bin: attributes[k]!.kind === 'number' ? levelName(attributes[k]!, levels[k]!) || null : null,
    })
    const contributions = scorer.terms.map((term, index): Contribution => {
      const level = term.attributes.reduce((outer, k) => outer * levelCount(attributes[k]!) + levels[k]!, 0)
      const [positive, negative] = [term.counts.positive[level]!, term.counts.negative[level]!]
      const logRatio = logRatios[index]![level]!
      const isMissing = term.attributes.some((k) => levels[k] === MISSING)
      return {
        columns: term.attributes.map((k) => attributes[k]!.column),
        values: term.attributes.map(valueOf),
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
}

/** Explains any row of a ranking by the model that scored it. */
export function rankingExplainer({ models, modelOfRow, table }: Ranking): (row: number) => Contribution[] {
  const explainers: ReturnType<typeof rowExplainer>[] = []
  return (row) =>
    (explainers[modelOfRow[row]!] ??= rowExplainer(models[modelOfRow[row]!]!, table.columns))(row)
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
