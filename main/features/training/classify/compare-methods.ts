import type { Printer, ReportProgress } from '../../../core/operation'
import {
  type ComparedName,
  type Comparison,
  isRemoval,
  summarisePairs,
} from '../../../engine/classify/comparison'
import { examplesOf, type Instance } from '../../../engine/classify/instance'
import { PAPER_METHODS } from '../../../engine/classify/methods'
import { refitCount } from '../../../engine/classify/misleading'
import { groupBy, sum } from '../../../engine/collections'
import { UserError } from '../../../engine/user-error'
import { MEANINGS } from '../meanings'
import { type Settings, splitByWord } from './classify'
import { runWords } from './run-words'

/** The work grows with the square of their number. */
const MAX_DOMAINS = 30

/** The domain of a test instance is scored, and never learned from. */
export type ComparedInstance = Instance & { isTest?: boolean }

/** Each method over every word and ordered pair of domains; by default the paper's ten and the default model. */
export async function compareMethods(
  instances: readonly ComparedInstance[],
  {
    methods: asked = [...PAPER_METHODS, 'default'],
    thesaurus,
    seed = 0,
  }: Settings & { methods?: readonly ComparedName[] },
  report: ReportProgress,
): Promise<Comparison & { instances: number }> {
  const methods = [...new Set(asked)]
  const words = splitByWord(instances)
    .map(({ source }) => source.filter(({ domain }) => domain !== undefined))
    .map((word) => ({ instances: word, plan: { methods, seed }, steps: domainPairs(word, methods) }))
    .filter(({ steps }) => steps.length > 0)
  if (words.length === 0) {
    throw new UserError(
      'comparing needs labelled instances of one word in two or more domains; check the domain column',
      '比較には、同じ語のラベル付き事例が2つ以上の領域に必要です。領域の列を確かめてください',
    )
  }
  const cells = (await runWords('compare', words, thesaurus, report)).flat().filter((cell) => cell !== null)
  if (cells.length === 0) {
    throw new UserError(
      'the domains hold only copies of each other, so nothing is left to learn from',
      'どの領域も同じテキストばかりで、学習に使える事例がありません',
    )
  }
  const used = sum(words.map((word) => word.instances.length))
  return { ...summarisePairs(cells, methods, seed), instances: used }
}

function domainPairs(instances: ComparedInstance[], methods: ComparedName[]) {
  const byDomain = groupBy(instances, ({ domain }) => domain!)
  if (byDomain.size > MAX_DOMAINS) {
    throw new UserError(
      `one word has ${byDomain.size} domains, over the limit of ${MAX_DOMAINS}; check the domain column`,
      `1つの語に領域が${byDomain.size}種類あり、上限の${MAX_DOMAINS}を超えています。領域の列を確かめてください`,
    )
  }
  if (methods.some(isRemoval))
    for (const own of byDomain.values()) refitCount({ examples: examplesOf(own), classifier: 'svm' })
  const domains = [...byDomain.keys()]
  const sources = domains.filter((domain) => !byDomain.get(domain)!.some(({ isTest }) => isTest))
  return sources.flatMap((source) =>
    domains.filter((target) => target !== source).map((target) => ({ source, target })),
  )
}

const points = (share: number) => `${share < 0 ? '' : '+'}${(100 * share).toFixed(1)}`

/** A row for each method, with a column for each ordered pair of domains. */
function comparisonTable({ methods, baseline }: Comparison) {
  return Object.entries(methods).map(([name, { accuracy, pairs, difference, interval, isOracle }]) => ({
    method: name,
    ...Object.fromEntries(
      pairs.map((pair) => [`${pair.source}→${pair.target} (n=${pair.scored})`, pair.accuracy.toFixed(4)]),
    ),
    accuracy: accuracy.toFixed(4),
    [`points over ${baseline}`]: difference === null ? null : points(difference),
    '95% interval': interval && `${points(interval.low)} to ${points(interval.high)}`,
    '': isOracle ? 'oracle: scored on the labels that chose it' : '',
  }))
}

export async function printComparison(comparison: Comparison, out: Printer) {
  await (out.json ? out.object(comparison) : out.rows(comparisonTable(comparison)))
  out.explain([MEANINGS.methods, MEANINGS.methodNames])
}
