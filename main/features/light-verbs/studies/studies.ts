// The comparison table and the learning curve, each kept as the latest run of its kind.
import { z } from 'zod'
import { findGold } from '../../../core/gold'
import { seed, shortText } from '../../../core/inputs'
import { kindRevision } from '../../../core/log/items'
import type { Project } from '../../../core/project'
import { listsRevision } from '../../../core/review/lists'
import { addRun, listRuns, retireEarlierRuns } from '../../../core/runs'
import { range, sum } from '../../../engine/collections'
import { candidateKey } from '../../../engine/paraphrase/items'
import type { ComparedItem, ComparisonRow } from '../../../engine/paraphrase/study/comparison'
import { firstCandidates, goldByCandidate, shuffledCandidates } from '../../../engine/paraphrase/study/gold'
import type { CurvePoint } from '../../../engine/paraphrase/study/learning-curve'
import { hashText } from '../../../engine/random'
import { UserError } from '../../../engine/user-error'
import { corpusRevision } from '../../corpus/counts'
import { allLabels, CANDIDATE, frozenLabels, PARAPHRASE, testItems } from '../labels'
import { lexiconRevision } from '../lexicon/lexicon'
import { latestFit } from '../similarity/model'

/** The test samples' labels, or every label with the learners cross-validated. */
export const GOLD_SOURCES = ['test', 'all'] as const
export type GoldSource = (typeof GOLD_SOURCES)[number]

export const studyFields = {
  gold: z
    .enum(GOLD_SOURCES)
    .optional()
    .describe('the test samples, or all answers by cross-validation (default: test, if any is judged)'),
  frozen: shortText.optional().describe('score on this frozen gold version (default: the current labels)'),
  seed,
}

/** What a study was scored on. */
export interface GoldSummary {
  source: GoldSource
  /** The name of the frozen version, if one was used. */
  version?: string
  candidates: number
  items: number
  positives: number
  /** More than `items` where the gold was too large and was sampled. */
  available: number
}

interface Studies {
  'paraphrase-comparison': {
    gold: GoldSummary
    hasSimilarity: boolean
    rows: ComparisonRow[]
    items: ComparedItem[]
  }
  'paraphrase-curve': { gold: GoldSummary; points: CurvePoint[] }
}

export const studyRevision = (project: Project) =>
  [
    kindRevision(project, PARAPHRASE),
    kindRevision(project, CANDIDATE),
    listsRevision(project),
    corpusRevision(project),
    latestFit(project)?.id,
    hashText(lexiconRevision(project)),
  ].join(' ')

export async function saveStudy<Kind extends keyof Studies>(
  project: Project,
  plan: { kind: Kind; seed: number; dataVersion: string },
  result: Studies[Kind],
): Promise<void> {
  await addRun(
    project,
    { ...plan, settings: { gold: result.gold.source, version: result.gold.version } },
    (id) => ({
      result,
      onPublish: () => retireEarlierRuns(project, plan.kind, id),
    }),
  )
}

export function latestStudy<Kind extends keyof Studies>(project: Project, kind: Kind) {
  const [run] = listRuns<unknown, Studies[Kind]>(project, kind, 1)
  if (!run) return null
  return { ...run.result, createdAt: run.createdAt, isStale: run.dataVersion !== studyRevision(project) }
}

const FOLDS = 5
/** A larger gold is sampled; the interval of F is then about ±0.01. */
const MAX_GOLD_ITEMS = 20_000

const noGold = (source: GoldSource) =>
  source === 'test'
    ? new UserError(
        'no item of a test sample has a yes or no yet; draw a test sample and judge it, or use all answers',
        'テストサンプルの判定がまだありません。テストサンプルを抽出して判定するか、すべての回答を使ってください',
      )
    : new UserError(
        'no paraphrase has a yes or no yet; judge some first',
        '言い換えの判定がまだありません。先に判定してください',
      )

/**
 * Deals the gold into folds. A model learns from `training`, less the candidates that its fold holds out. By default
 * the gold is the test samples', if any is judged.
 */
export function goldFolds(
  project: Project,
  { gold: wanted, frozen: name, seed }: z.output<z.ZodObject<typeof studyFields>>,
) {
  const { test, training } = allLabels(project)
  const frozen = name === undefined ? undefined : findGold(project, name)
  const labels = frozen ? frozenLabels(project, frozen.id) : { test, training }
  const tested = goldByCandidate(labels.test, testItems(project))
  const trainingGold = goldByCandidate(training)
  const source = wanted ?? (tested.length > 0 ? 'test' : 'all')
  const available =
    source === 'test' ? tested : [...tested, ...(frozen ? goldByCandidate(labels.training) : trainingGold)]
  if (available.length === 0) throw noGold(source).at(project.path)

  const candidates = firstCandidates(shuffledCandidates(available, seed), MAX_GOLD_ITEMS)
  const count = source === 'test' ? 1 : Math.min(FOLDS, candidates.length)
  const folds = range(count).map((fold) => {
    const gold = candidates.filter((_, index) => index % count === fold).flat()
    return { gold, heldOut: new Set(gold.map(candidateKey)) }
  })
  const items = candidates.flat()
  const gold: GoldSummary = {
    source,
    version: frozen?.name,
    candidates: candidates.length,
    items: items.length,
    positives: items.filter(({ actual }) => actual).length,
    available: sum(available.map(([, own]) => own.length)),
  }
  return { gold, folds, training, trainingGold }
}
