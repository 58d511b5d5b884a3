import { z } from 'zod'
import { count, seed } from '../../../core/inputs'
import type { ReportProgress } from '../../../core/operation'
import type { Project } from '../../../core/project'
import { sum } from '../../../engine/collections'
import { CLASS_STEP, MAX_CLASSES } from '../../../engine/similarity/plsi'
import {
  buildVerbMatrix,
  classProfiles,
  contextProfiles,
  suitableClasses,
  type VerbMatrix,
} from '../../../engine/similarity/profiles'
import { UserError } from '../../../engine/user-error'
import { corpusRevision, readTripleCounts } from '../../corpus/counts'
import { fitPlsi } from './fit-plsi'
import { type FitSummary, saveVerbModel } from './model'

/** The fit ends with steps of plain EM, so that its counts and its likelihood are those of PLSI. */
const PLAIN_STEPS = 2

export const learnFields = {
  classes: count
    .max(MAX_CLASSES)
    .optional()
    .describe(
      'latent classes (groups of verbs that take the same nouns), up to 1000 (default: by the size of the corpus)',
    ),
  iterations: z.int().min(PLAIN_STEPS).max(1000).default(40).describe('rounds of fitting'),
  minCount: z
    .int()
    .min(0)
    .default(1)
    .describe(
      'leave out triples seen less often; the paper on the synonymy of light-verb constructions has 2',
    ),
  seed,
}

const STAGES = {
  reading: { en: 'Reading the counts', ja: '頻度を読み込んでいます' },
  fitting: { en: 'Fitting the classes', ja: '潜在クラスを推定しています' },
  saving: { en: 'Saving the model', ja: 'モデルを保存しています' },
}

function readMatrix(project: Project, minCount: number): VerbMatrix {
  const matrix = buildVerbMatrix(readTripleCounts(project, { minCount }))
  if (matrix.contexts.length > 0) return matrix
  throw new UserError(
    'the corpus is too small to learn from: no two verbs take the same noun and particle; add more text',
    'コーパスが小さすぎて学習できません。同じ名詞と格助詞を取る動詞の組がないため、テキストを追加してください',
  ).at(project.path)
}

export async function learn(
  project: Project,
  input: z.output<z.ZodObject<typeof learnFields>>,
  report: ReportProgress,
): Promise<FitSummary> {
  const { iterations, minCount, seed } = input
  report({ stage: STAGES.reading })
  const dataVersion = String(corpusRevision(project))
  const matrix = readMatrix(project, minCount)
  const classes = CLASS_STEP * Math.ceil((input.classes ?? suitableClasses(matrix)) / CLASS_STEP)

  const onStep = (stepsDone: number) => report({ stage: STAGES.fitting, fraction: stepsDone / iterations })
  onStep(0)
  const temperedSteps = iterations - PLAIN_STEPS
  const { verbRows, logLikelihood } = await fitPlsi(matrix, {
    classes,
    iterations,
    temperedSteps,
    seed,
    onStep,
  })

  report({ stage: STAGES.saving })
  const { verbs, frequencies, contexts } = matrix
  const rows = { classRows: classProfiles(verbs, verbRows), contextRows: contextProfiles(matrix) }
  const known = new Set(matrix.indices).size
  const summary = {
    verbs: known,
    contexts: contexts.length,
    dependencies: sum(frequencies),
    classes,
    logLikelihood,
  }
  const plan = { settings: { classes, iterations, minCount }, seed, dataVersion }
  await saveVerbModel(project, plan, { verbs, frequencies, contexts, ...rows }, summary)
  return summary
}
