// The comparison table and the learning curve, each kept as the latest run of its kind.
import type { ComparedItem, ComparisonRow } from '../../engine/paraphrase/study/comparison'
import type { CurvePoint } from '../../engine/paraphrase/study/learning-curve'
import { hashText } from '../../engine/random'
import { corpusVersion } from '../corpus/stored'
import { kindVersion } from '../log/items'
import type { Project } from '../project'
import { listsVersion } from '../review/lists'
import { addRun, listRuns, retireRun } from '../runs'
import { latestFit } from '../similarity/model'
import { CANDIDATE, PARAPHRASE } from './labels'
import { lexiconVersion } from './lexicon'

/** The test samples' labels, or every label with the learners cross-validated. */
export const GOLD_SOURCES = ['test', 'all'] as const
export type GoldSource = (typeof GOLD_SOURCES)[number]

export interface StudyInput {
  project: string
  gold?: GoldSource
  /** A frozen gold version's name or id, to use in place of the current labels. */
  frozen?: string
  seed?: number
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

export const studyDataVersion = (project: Project) =>
  [
    kindVersion(project, PARAPHRASE),
    kindVersion(project, CANDIDATE),
    listsVersion(project),
    corpusVersion(project),
    latestFit(project)?.id,
    hashText(lexiconVersion(project)),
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
      onPublish: () => {
        for (const run of listRuns(project, plan.kind)) if (run.id !== id) retireRun(project, run.id)
      },
    }),
  )
}

export function latestStudy<Kind extends keyof Studies>(project: Project, kind: Kind) {
  const [run] = listRuns<unknown, Studies[Kind]>(project, kind, 1)
  if (!run) return null
  return { ...run.result, createdAt: run.createdAt, isStale: run.dataVersion !== studyDataVersion(project) }
}
