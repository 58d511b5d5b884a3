import { z } from 'zod'
import { seed, shortText } from '../../../core/inputs'
import type { ReportProgress } from '../../../core/operation'
import type { Project } from '../../../core/project'
import { addRun, listRuns, type Run } from '../../../core/runs'
import type { ComparedName, Comparison } from '../../../engine/classify/comparison'
import { ESTIMATORS, WEIGHTINGS } from '../../../engine/classify/density/ratios'
import { sum } from '../../../engine/collections'
import { type Classified, type ClassScores, scoreClasses } from '../../../engine/metrics/class-scores'
import { scoreAccuracy, type SystemScore } from '../../../engine/metrics/systems'
import { type Localized, UserError } from '../../../engine/user-error'
import { runWords } from '../classify/run-words'
import { chosenDomains, type DomainChoice } from '../data/roles'
import { thesaurusOf } from '../data/thesaurus'
import { overviewOf } from '../overview'
import { describeModels } from '../own-models/describe'
import { ownPredictions } from '../own-models/store'
import { dataRevision, firstLabelOf } from '../state'
import { type Design, foldsField, planTrials, type TrialPlan } from './design'
import { answersOf, saveOutcomes, type TestOutcome } from './outcomes'
import { foldOfTrial, type System, twinOf } from './systems'

export const EVALUATION_RUN = 'instance-evaluation'
export const COMPARISON_RUN = 'instance-comparison'

/** Before the name of a user's own model, where it stands among the systems. */
export const OWN_MODEL = 'own:'

export const runLabels = {
  name: shortText.trim().optional().describe('a name for the run'),
  note: z.string().trim().max(2000).optional().describe('a note on the run'),
}

export const evaluationSettings = z.object({
  classifier: z.enum(['default', 'svm', 'maxent']).default('default').describe('the classifier'),
  estimator: z.enum(ESTIMATORS).default('linear').describe('how density ratios are estimated'),
  weighting: z.enum(WEIGHTINGS).default('three-level').describe('how they become weights'),
  leaveOneOut: z
    .boolean()
    .default(false)
    .describe('also score a model without the misleading instances, and its oracle'),
  folds: foldsField,
  seed,
  ...runLabels,
})

export type EvaluationSettings = z.infer<typeof evaluationSettings>

/** Runs from before format 4 lack the scores over classes. */
export interface ScoredSystem extends SystemScore, Partial<ClassScores> {
  /** A `System`, or a user's model. */
  system: string
  noVerdict?: Localized
  /** How many of the scored instances a user's model had a prediction for. */
  answered?: number
  /** Whether a user's model seems to have learned from the labels that it is scored on. */
  isInSample?: boolean
}

export interface Evaluation {
  /** Runs from before format 4 lack it, and were scored on the target. */
  design?: Design
  /** The labelled test instances, which every system answered, and how many are locked in all. */
  scored: number
  locked: number
  /** Of test texts, which were neither learned from nor scored. Runs of format 2 lack it. */
  copies?: number
  /** How many scored labels had been corrected. */
  corrected?: number
  decisions: number
  /** Where the review had the scored labels in view: the share of its decisions that was reached again without them. */
  replayed?: number
  taught: number
  systems: ScoredSystem[]
}

export function withStaleness<Settings, Result>(project: Project, runs: Run<Settings, Result>[]) {
  const version = dataRevision(project)
  return runs.map((run) => ({ ...run, isStale: run.dataVersion !== version }))
}

/** Newest first. */
export const listEvaluations = (project: Project) =>
  withStaleness(project, listRuns<EvaluationSettings & DomainChoice, Evaluation>(project, EVALUATION_RUN))

export type EvaluationRun = ReturnType<typeof listEvaluations>[number]

export const listComparisons = (project: Project) =>
  withStaleness(
    project,
    listRuns<{ methods: ComparedName[] }, Comparison & { instances: number }>(project, COMPARISON_RUN),
  )

/** By number or name; without either, the newest. */
export function findEvaluation(project: Project, wanted?: string): EvaluationRun {
  const runs = listEvaluations(project)
  const isNamed = ({ settings }: EvaluationRun) =>
    settings.name?.normalize('NFKC') === wanted?.normalize('NFKC')
  const run =
    wanted === undefined ? runs[0] : (runs.find(({ id }) => String(id) === wanted) ?? runs.find(isNamed))
  if (run) return run
  if (runs.length === 0)
    throw new UserError(
      'nothing has been evaluated yet; run `mekiki instances evaluate` first',
      '評価をまだ実行していません',
    )
  throw new UserError(
    `no run has the number or name "${wanted}"; \`mekiki instances runs\` lists them`,
    `「${wanted}」という番号や名前の実行はありません`,
  )
}

/** A name picks out one run, so it may be neither another's name nor a number. */
function checkName(project: Project, name: string | undefined, own?: number): void {
  const folded = name?.normalize('NFKC')
  if (!folded) return
  if (/^\d+$/.test(folded))
    throw new UserError("a run's name cannot be a number alone", '実行の名前を数字だけにはできません')
  if (
    listEvaluations(project).some(
      ({ id, settings }) => id !== own && settings.name?.normalize('NFKC') === folded,
    )
  )
    throw new UserError(
      `another run is called "${name}"; choose another name`,
      `「${name}」という実行がすでにあります。別の名前を付けてください`,
    )
}

/** An empty name or note removes it. */
export function labelRun(project: Project, wanted: string, labels: { name?: string; note?: string }) {
  const { id, settings } = findEvaluation(project, wanted)
  const { name = settings.name, note = settings.note } = labels
  checkName(project, name, id)
  const changed = { ...settings, name: name || undefined, note: note || undefined }
  project.run('UPDATE runs SET settings = ? WHERE id = ?', JSON.stringify(changed), id)
  return { run: id, name: name || null, note: note || null }
}

function systemsFor(
  { design, words }: TrialPlan,
  { leaveOneOut }: EvaluationSettings,
  taught: number,
): System[] {
  const isWanted: Record<System, boolean> = {
    baseline: true,
    weighted: design.scoredOn === 'target',
    cleaned: true,
    taught: taught > 0,
    pruned: taught > 0 && leaveOneOut,
    oracle: leaveOneOut,
    hindsight: words.some(({ trial }) => trial.hindsightRows.size > 0),
    majority: true,
  }
  return (Object.keys(isWanted) as System[]).filter((system) => isWanted[system])
}

/** Trains each system in each fold of each word. */
async function trainSystems(
  project: Project,
  { design, words, folds }: TrialPlan,
  systems: System[],
  settings: EvaluationSettings,
  report: ReportProgress,
) {
  const work = words.map(({ instances, trial }) => {
    const trained = systems.filter((system) => twinOf(system, trial) === system)
    const steps = trained.flatMap((system) => folds.map((fold) => ({ system, fold })))
    return { instances, plan: { trial, settings }, steps }
  })
  const results = await runWords('evaluate', work, thesaurusOf(project), report)
  let [replayed, decided] = [0, 0]
  const outcomes = words.flatMap(({ word, keys, trial }, at) =>
    folds.flatMap((fold) => {
      const resultOf = (system: System, twin = twinOf(system, trial)) =>
        results[at]![work[at]!.steps.findIndex((step) => step.system === twin && step.fold === fold)]!
      const labels = systems.map((system) => resultOf(system).labels)
      const { baseline, tests } = foldOfTrial(trial, fold)
      const seen = baseline.filter(({ row }) => trial.hindsightRows.has(row)).length
      decided += seen
      replayed += resultOf('cleaned').replayed ?? seen
      return tests.map(({ row, label }, test): TestOutcome => ({
        word,
        key: keys[row]!,
        actual: label,
        fold: design.scoredOn === 'folds' ? fold + 1 : null,
        answers: Object.fromEntries(systems.map((system, step) => [system, labels[step]![test]!])),
      }))
    }),
  )
  return { outcomes, replayed: decided > 0 ? replayed / decided : undefined }
}

/** Adds the predictions of the user's models to the outcomes, and gives how many each had, less any that had none. */
function addOwnAnswers(project: Project, outcomes: TestOutcome[]): Map<string, number> {
  const answered = new Map<string, number>()
  for (const { name, labelOf } of ownPredictions(project)) {
    const labels = outcomes.map(({ key }) => labelOf(key) ?? null)
    const count = labels.filter((label) => label !== null).length
    if (count === 0) continue
    answered.set(OWN_MODEL + name, count)
    for (const [at, { answers }] of outcomes.entries()) answers[OWN_MODEL + name] = labels[at]!
  }
  return answered
}

const countCorrected = (project: Project, { words }: TrialPlan) =>
  words.flatMap(({ trial, keys, instances }) =>
    trial.split.tests.filter(({ row, label }) => {
      const given = instances[row]!.label ?? null
      return label !== given && label !== firstLabelOf(project, { key: keys[row]!, given })
    }),
  ).length

const NO_VERDICT = {
  weights: {
    en: 'no weights: the whole target is in the test set, so nothing is left to weigh the source against',
    ja: '重みなし: ターゲット全体がテストセットのため、重みの推定に使える事例がありません',
  },
  replay: {
    en: 'unknown: the decisions did not follow the suspects, so they cannot be made again without the scored labels',
    ja: '不明: 判定が疑わしい順に沿っていないため、採点用のラベルを除いて再現できません',
  },
  majority: {
    en: 'the baseline is not detectably better than this',
    ja: 'ベースラインがこれを上回るとはいえません',
  },
}

/** With less of a review than this replayed, the replay says nothing about it. */
const LEAST_REPLAYED = 0.25

function scoreOn(outcomes: TestOutcome[], system: string, seed: number): ScoredSystem {
  const [own, baseline] = [
    answersOf(outcomes, system),
    system === 'baseline' ? null : answersOf(outcomes, 'baseline'),
  ]
  const rightOf = (items: Classified[]) => items.map(({ actual, answer }) => Number(answer === actual))
  return {
    system,
    ...scoreAccuracy(rightOf(own), baseline && rightOf(baseline), seed),
    ...scoreClasses(own, baseline),
  }
}

/** Scores every system on the labelled test instances, or by cross-validation. Null if whether anything helped is unknown. */
export async function evaluate(project: Project, settings: EvaluationSettings, report: ReportProgress) {
  const { seed, name } = settings
  const plan = {
    kind: EVALUATION_RUN,
    settings: { ...settings, ...chosenDomains(project) },
    seed,
    dataVersion: dataRevision(project),
  }
  checkName(project, name)
  const { roles, decided } = overviewOf(project)
  const trials = planTrials(project, settings)
  if (!trials) return null

  const { design, words } = trials
  const taught = design.scoredOn === 'folds' ? 0 : roles.target.labelled
  const systems = systemsFor(trials, settings, taught)
  const { outcomes, replayed } = await trainSystems(project, trials, systems, settings, report)
  const own = addOwnAnswers(project, outcomes)

  // A model that learned the source by heart learned these scored rows with it.
  const isPartOfSource =
    design.scoredOn === 'folds' || (design.scoredOn === 'held-out' && design.column === undefined)
  const inSample = describeModels(project).flatMap((model) =>
    isPartOfSource && model.looksInSample ? OWN_MODEL + model.name : [],
  )
  const untested = { change: null, macroF1Change: null }
  const hasWeights = words.some(({ trial }) => trial.split.openRows.length > 0)
  function scored(system: string): ScoredSystem {
    const score = { ...scoreOn(outcomes, system, seed), answered: own.get(system) }
    if (inSample.includes(system)) return { ...score, isInSample: true }
    if (system === 'weighted' && !hasWeights) return { ...score, ...untested, noVerdict: NO_VERDICT.weights }
    if (system === 'cleaned' && (replayed ?? 1) < LEAST_REPLAYED)
      return { ...score, ...untested, noVerdict: NO_VERDICT.replay }
    if (system !== 'majority') return score
    return {
      ...score,
      ...untested,
      noVerdict: score.change!.verdict === 'loss' ? undefined : NO_VERDICT.majority,
    }
  }

  const result: Evaluation = {
    design,
    scored: outcomes.length,
    locked: roles.test.size,
    copies: roles.copy.size,
    corrected: countCorrected(project, trials),
    decisions: sum(Object.values(decided)),
    replayed,
    taught,
    systems: [...systems, ...own.keys()].map(scored),
  }
  return addRun(project, plan, async (run) => {
    await saveOutcomes(project, run, outcomes)
    return { result, onPublish: () => checkName(project, name, run) }
  })
}
