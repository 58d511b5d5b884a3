import { defineJob, type ReportProgress } from '../../../core/job'
import { withProject } from '../../../core/open'
import type { Project } from '../../../core/project'
import { sum } from '../../../engine/collections'
import { CLASS_STEP, MAX_CLASSES } from '../../../engine/similarity/plsi'
import { classProfiles, contextProfiles } from '../../../engine/similarity/profiles'
import { buildVerbMatrix, suitableClasses, type VerbMatrix } from '../../../engine/similarity/verb-matrix'
import { UserError } from '../../../engine/user-error'
import { corpusVersion, readTripleCounts } from '../../corpus/counts'
import { fitPlsi } from './fit-plsi'
import { type FitSettings, type FitSummary, saveVerbModel } from './model'

export const DEFAULT_ITERATIONS = 40
const MIN_ITERATIONS = 2
const MAX_ITERATIONS = 1000
/** The fit ends with steps of plain EM, so that its counts and its likelihood are those of PLSI. */
const PLAIN_STEPS = 2

export interface LearnInput extends Partial<FitSettings> {
  project: string
  seed?: number
}

const STAGES = {
  reading: { en: 'Reading the counts', ja: '頻度を読み込んでいます' },
  fitting: { en: 'Fitting the classes', ja: '潜在クラスを推定しています' },
  saving: { en: 'Saving the model', ja: 'モデルを保存しています' },
}

function checkSettings({ classes = 1, iterations = DEFAULT_ITERATIONS }: LearnInput): void {
  if (classes >= 1 && classes <= MAX_CLASSES && iterations >= MIN_ITERATIONS && iterations <= MAX_ITERATIONS)
    return
  throw new UserError(
    `give from 1 to ${MAX_CLASSES} classes and from ${MIN_ITERATIONS} to ${MAX_ITERATIONS} iterations`,
    `クラス数は 1〜${MAX_CLASSES}、反復回数は ${MIN_ITERATIONS}〜${MAX_ITERATIONS} で指定してください`,
  )
}

function readMatrix(project: Project, minCount: number): VerbMatrix {
  const matrix = buildVerbMatrix(readTripleCounts(project, { minCount }))
  if (matrix.contexts.length > 0) return matrix
  throw new UserError(
    'the corpus is too small to learn from: no two verbs take the same noun and particle; add more text',
    'コーパスが小さすぎて学習できません。同じ名詞と格助詞を取る動詞の組がないため、テキストを追加してください',
  ).at(project.path)
}

async function learn(project: Project, input: LearnInput, report: ReportProgress): Promise<FitSummary> {
  const { iterations = DEFAULT_ITERATIONS, minCount = 1, seed = 0 } = input
  report({ stage: STAGES.reading })
  const dataVersion = String(corpusVersion(project))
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
  const known = new Set(matrix.cellVerbs).size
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

export default defineJob({
  name: 'learn',
  title: { en: 'Learning verb similarity', ja: '動詞の類似度を学習' },
  run(input: LearnInput, report) {
    checkSettings(input)
    return withProject(input.project, (project) => learn(project, input, report))
  },
})
