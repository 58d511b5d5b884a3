import { z } from 'zod'
import { cached, type Project } from '../../../core/project'
import {
  addRun,
  listRuns,
  readBlob,
  retireEarlierRuns,
  type RunPlan,
  runsRevision,
  writeBlob,
} from '../../../core/runs'
import type { SparseRows } from '../../../engine/algebra/sparse'
import { PhraseSimilarity, VerbModel, type VerbModelData } from '../../../engine/similarity/verb-model'
import { UserError } from '../../../engine/user-error'
import { loadParser } from '../../../formats/dictionary'
import { consistently, corpusRevision } from '../../corpus/counts'

const KIND = 'verb-similarity'

export interface FitSettings {
  classes: number
  iterations: number
  minCount: number
}

export interface FitSummary {
  verbs: number
  contexts: number
  dependencies: number
  classes: number
  /** The mean of log P(verb, context) over the matrix. */
  logLikelihood: number
}

const wordsSchema = z.object({
  verbs: z.array(z.string()),
  frequencies: z.array(z.number()),
  contexts: z.array(z.string()),
})

/** Replaces the project's model, once the new one is whole. */
export function saveVerbModel(
  project: Project,
  plan: Omit<RunPlan<FitSettings>, 'kind'>,
  { classRows, contextRows, ...words }: VerbModelData,
  summary: FitSummary,
) {
  return addRun(project, { kind: KIND, ...plan }, async (run) => {
    await writeBlob(project, run, 'words', Buffer.from(JSON.stringify(words)))
    for (const [name, { starts, indices, values }] of Object.entries({ classRows, contextRows })) {
      for (const [part, numbers] of Object.entries({ starts, ids: indices, values }))
        await writeBlob(project, run, `${name}.${part}`, numbers)
    }
    return { result: summary, onPublish: () => retireEarlierRuns(project, KIND, run) }
  })
}

/** The run that made the model, and whether the corpus has changed since. */
export function latestFit(project: Project) {
  const [run] = listRuns<FitSettings, FitSummary>(project, KIND, 1)
  return run && { ...run, isStale: run.dataVersion !== String(corpusRevision(project)) }
}

function readModel(project: Project, run: number): VerbModel {
  const rows = (name: string): SparseRows<Float32Array> => ({
    starts: new Int32Array(readBlob(project, run, `${name}.starts`)),
    indices: new Int32Array(readBlob(project, run, `${name}.ids`)),
    values: new Float32Array(readBlob(project, run, `${name}.values`)),
  })
  try {
    const words = wordsSchema.parse(JSON.parse(Buffer.from(readBlob(project, run, 'words')).toString()))
    return new VerbModel({ ...words, classRows: rows('classRows'), contextRows: rows('contextRows') })
  } catch (error) {
    if (!(error instanceof z.ZodError || error instanceof SyntaxError || error instanceof RangeError))
      throw error
    throw new UserError(
      'the verb similarity in this project is damaged; learn it again',
      'このプロジェクトの動詞の類似度が壊れています。学習し直してください',
    ).at(project.path)
  }
}

/** Undefined before anything is learnt. It is the same object until the next fit. */
export const projectVerbModel = cached(
  (project) =>
    consistently(project, () => {
      const fit = latestFit(project)
      return fit && readModel(project, fit.id)
    }),
  (project) => runsRevision(project, KIND),
)

/** `VerbModel.divergence` as a function that stays the same until the next fit; undefined before the first. */
export const projectVerbDivergence = cached((project) => {
  const model = projectVerbModel(project)
  return model && ((a: string, b: string) => model.divergence(a, b))
}, projectVerbModel)

export const MAX_PHRASE_LENGTH = 200

export function phraseSimilarity(project: Project): PhraseSimilarity {
  const model = projectVerbModel(project)
  if (model) return new PhraseSimilarity(model, loadParser())
  throw new UserError(
    'verb similarity has not been learnt yet; run `mekiki learn` on this project first',
    '動詞の類似度をまだ学習していません。先にこのプロジェクトで学習してください',
  ).at(project.path)
}
