/** What `import … from 'mekiki'` gives. It uses only what ships with Mekiki, and offsets are in code points. */
import type { Instance } from './engine/classify/instance'
import type { MethodName } from './engine/classify/methods'
import { closeness as closenessOf } from './engine/pairs/closeness/closeness'
import {
  addCounts,
  emptyCounts,
  referenceCounts,
  type ReferencedPair,
  type ReferenceScores,
  referenceScores,
} from './engine/pairs/reference-metrics'
import { type ParaphraseItem, readItem } from './engine/paraphrase/items'
import { DefaultJudge } from './engine/paraphrase/judge/default-judge'
import { judgeByDefault } from './engine/paraphrase/judge/outcome'
import type { Finding, Rewrite } from './engine/paraphrase/rewriting/paraphraser'
import { DEFAULT_LAMBDA } from './engine/ratio/model'
import type { Triple } from './engine/text/parser'
import type { Token } from './engine/text/tokens'
import { UserError } from './engine/user-error'
import { trainAndRank } from './features/ranking/rank-tables'
import { type Duplicate, findDuplicates } from './features/training/audit/duplicates'
import {
  findMisleading,
  type InstanceGain,
  type InstanceSuspect,
  type PredictedLabel,
  predictLabels,
  rankSuspects,
  type Settings,
} from './features/training/classify/classify'
import { loadParser, loadTokenizer } from './formats/dictionary'
import { shippedParaphraser } from './formats/paraphraser'
import { shippedLexicon } from './formats/shipped-lexicon'
import { shippedVocabulary } from './formats/shipped-vocabulary'
import { refuseRejected } from './formats/table/table'

export { type Agreement, agreementOf as agreement, type RatedItem } from './engine/metrics/agreement'
export { phraseOf } from './engine/paraphrase/forms'
export { conjugate, type Inflection } from './engine/text/conjugation'
export { sentencesOf as sentences } from './engine/text/sentences'
export { UserError } from './engine/user-error'
export {
  densityRatios,
  labelNext,
  looksInSample,
  type ModelArrays,
  type ModelOptions,
  neighbours,
  withModel,
} from './features/training/own-models/library'
export type {
  Duplicate,
  Finding,
  Instance,
  ParaphraseItem,
  PredictedLabel,
  ReferencedPair,
  ReferenceScores,
  Rewrite,
  Token,
  Triple,
}

export interface ClassifyOptions extends Settings {
  /** One of the paper's methods, such as `Base-S`; by default Mekiki's own. */
  method?: MethodName
}

const quietly = () => {}
let shippedJudge: DefaultJudge | undefined

/** The sentence with each light-verb construction rewritten, one at a time, best first. */
export const paraphrase = (sentence: string): Rewrite[] => shippedParaphraser().paraphrase(sentence)

/** Every construction and look-alike of the sentence, with its rewrites or the reason it has none. */
export const constructions = (sentence: string): Finding[] => shippedParaphraser().analyze(sentence)

/** Whether n + c + v means the noun's verb in the given form. */
export function judge(item: ParaphraseItem): { synonymous: boolean; score: number } {
  shippedJudge ??= new DefaultJudge(shippedLexicon())
  return judgeByDefault(shippedJudge, [readItem(shippedLexicon(), item)])[0]!
}

/** How close two texts are in meaning, from 0 to 1. */
export const closeness = (source: string, candidate: string): number =>
  closenessOf(source, candidate, shippedVocabulary())

/** chrF, BLEU and SARI of one system's pairs taken together, and of each pair. Every pair needs a reference. */
export function referenceMetrics(
  pairs: readonly ReferencedPair[],
): ReferenceScores & { pairs: ReferenceScores[] } {
  const total = emptyCounts()
  const each = pairs.map((pair, at) => {
    if (!pair.references?.length)
      throw new UserError(
        `pair ${at + 1} has no references`,
        `${at + 1} 番目のペアに references がありません`,
      )
    const counts = referenceCounts(pair, loadTokenizer)
    addCounts(total, counts)
    return referenceScores(counts, 'pair')
  })
  return { ...referenceScores(total, 'system'), pairs: each }
}

export const tokenize = (text: string): Token[] => loadTokenizer().tokenize(text)

export const triples = (sentence: string): Triple[] => loadParser().parse(sentence).triples

/** A label for each target instance, learnt from the source's. */
export const predict = (
  source: readonly Instance[],
  target: readonly Instance[],
  options: ClassifyOptions = {},
): Promise<PredictedLabel[]> => predictLabels(source, target, options, quietly)

/** The labelled instances, those most likely to be mislabelled first. */
export async function suspects(
  instances: readonly Instance[],
  options: Settings = {},
): Promise<(InstanceSuspect & { id: string })[]> {
  const { suspects: found } = await rankSuspects(instances, [], options, quietly)
  return Array.from(found, ([{ id }, suspect]) => ({ id, ...suspect })).sort((a, b) => b.score - a.score)
}

/** For each source instance, the target answers won by leaving it out. */
export const misleading = (
  source: readonly Instance[],
  target: readonly Instance[],
  options: ClassifyOptions & { all?: boolean } = {},
): Promise<InstanceGain[]> => findMisleading(source, target, options, quietly)

/** The texts that have a copy or a lightly edited copy: in `against` if it is given, or else among themselves. */
export const duplicates = (
  texts: readonly Instance[],
  { against }: { against?: readonly Instance[] } = {},
): Duplicate[] => findDuplicates(texts, against, quietly)

/** Learns from one table file, and gives the log likelihood ratio of each row of `score` for the class `positive`. */
export async function ratio(
  table: string,
  { label, positive, score }: { label: string; positive: string; score: string },
): Promise<number[]> {
  const { ranking, rejections } = await trainAndRank(
    {
      source: { path: table, options: {} },
      settings: { label, positive, estimator: 'auto', lambda: DEFAULT_LAMBDA },
      test: { kind: 'file', source: { path: score, options: {} } },
      seed: 0,
    },
    { compare: false },
    quietly,
  )
  // A row left out would shift every later score.
  rejections.forEach(refuseRejected)
  return Array.from(ranking.scores)
}
