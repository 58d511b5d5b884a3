import { z } from 'zod'
import { seed } from '../../../core/inputs'
import type { ReportProgress } from '../../../core/operation'
import type { Project } from '../../../core/project'
import { addRun, listRuns, type Run, writeInSlices } from '../../../core/runs'
import type { ComparedName, Comparison } from '../../../engine/classify/comparison'
import { ESTIMATORS, WEIGHTINGS } from '../../../engine/classify/density/ratios'
import { compareText, groupBy, sum } from '../../../engine/collections'
import { scoreAccuracy, type SystemScore } from '../../../engine/metrics/systems'
import { type Localized, UserError } from '../../../engine/user-error'
import { runWords } from '../classify/run-words'
import { findInstance, passageOf } from '../data/instances'
import { chosenDomains, type DomainChoice } from '../data/roles'
import { thesaurusOf } from '../data/thesaurus'
import { overviewOf } from '../overview'
import { dataRevision } from '../state'
import { projectWords } from './problems'

export const EVALUATION_RUN = 'instance-evaluation'
export const COMPARISON_RUN = 'instance-comparison'
const EXAMPLE_REACH = 60

/**
 * What is learned from. `baseline`: the source as added. `weighted`: that, by density ratio. `cleaned`: after
 * the decisions. `taught`: that and the target's labels outside the test set. `pruned`: the baseline less what
 * those labels show to mislead. `oracle`: less what the test labels themselves do, as in the paper.
 */
export const SYSTEMS = ['baseline', 'weighted', 'cleaned', 'taught', 'pruned', 'oracle'] as const
export type System = (typeof SYSTEMS)[number]

export const evaluationSettings = z.object({
  classifier: z.enum(['default', 'svm', 'maxent']).default('default').describe('the classifier'),
  estimator: z.enum(ESTIMATORS).default('linear').describe('how density ratios are estimated'),
  weighting: z.enum(WEIGHTINGS).default('three-level').describe('how they become weights'),
  leaveOneOut: z
    .boolean()
    .default(false)
    .describe("also remove misleading instances, honestly and as the paper's oracle"),
  seed,
})
export type EvaluationSettings = z.infer<typeof evaluationSettings>

export interface Evaluation {
  /** The labelled test instances, which every system answered, and how many are locked in all. */
  scored: number
  locked: number
  /** Of test texts, which were neither learned from nor scored. Runs of format 2 lack it. */
  copies?: number
  decisions: number
  taught: number
  systems: (SystemScore & { system: System; noVerdict?: Localized })[]
}

export interface TestOutcome {
  word: string
  key: string
  actual: string
  /** Null where a system had nothing of the word to learn from. */
  answers: Partial<Record<System, string | null>>
}

function withStaleness<Settings, Result>(project: Project, runs: Run<Settings, Result>[]) {
  const version = dataRevision(project)
  return runs.map((run) => ({ ...run, isStale: run.dataVersion !== version }))
}

/** Newest first. */
export const listEvaluations = (project: Project) =>
  withStaleness(project, listRuns<EvaluationSettings & DomainChoice, Evaluation>(project, EVALUATION_RUN))

export const listComparisons = (project: Project) =>
  withStaleness(
    project,
    listRuns<{ methods: ComparedName[] }, Comparison & { instances: number }>(project, COMPARISON_RUN),
  )

const outcomesOf = (project: Project, run: number): TestOutcome[] =>
  project
    .all<Omit<TestOutcome, 'answers'> & { answers: string }>(
      'SELECT word, key, actual, answers FROM instance_outcomes WHERE run = ? ORDER BY rowid',
      run,
    )
    .map((row) => ({ ...row, answers: JSON.parse(row.answers) as TestOutcome['answers'] }))

/** For each word, how many test instances it has and how many each system got right. */
export const rightByWord = (project: Project, run: number) =>
  Array.from(
    groupBy(outcomesOf(project, run), ({ word }) => word),
    ([word, outcomes]) => {
      const right: Partial<Record<System, number>> = {}
      for (const { actual, answers } of outcomes) {
        for (const system of Object.keys(answers) as System[])
          right[system] = (right[system] ?? 0) + Number(answers[system] === actual)
      }
      return { word, scored: outcomes.length, right }
    },
  )

export interface OutcomeChoice {
  run: number
  system: System
  word?: string
  actual?: string
  answer?: string
}

const chosenOutcomes = (project: Project, { run, system, word, actual, answer }: OutcomeChoice) =>
  outcomesOf(project, run).filter(
    (each) =>
      (word ?? each.word) === each.word &&
      (actual ?? each.actual) === each.actual &&
      (answer === undefined || answer === (each.answers[system] ?? '')),
  )

/** counts[actual][answered]. The empty label stands for no answer. */
export function confusionOfWord(project: Project, choice: OutcomeChoice) {
  const pairs = chosenOutcomes(project, choice).map(({ actual, answers }) => [
    actual,
    answers[choice.system] ?? '',
  ])
  const labels = [...new Set(pairs.flat())].sort(compareText)
  const counts = labels.map(() => labels.map(() => 0))
  for (const [actual, answered] of pairs) counts[labels.indexOf(actual!)]![labels.indexOf(answered!)]!++
  return { labels, counts }
}

/** The test instances behind a figure, the system's mistakes first. */
export const outcomeExamples = (project: Project, choice: OutcomeChoice) =>
  chosenOutcomes(project, choice)
    .flatMap(({ key, word, actual, answers }) => {
      const instance = findInstance(project, key)
      const [answer = null, baseline = null] = [answers[choice.system], answers.baseline]
      return instance ? { word, actual, answer, baseline, ...passageOf(instance, EXAMPLE_REACH) } : []
    })
    .sort((a, b) => Number(a.answer === a.actual) - Number(b.answer === b.actual))

const NO_WEIGHTS = {
  en: 'no weights: the whole target is in the test set, so nothing is left to weigh the source against',
  ja: '重みなし: ターゲット全体がテストセットのため、重みの推定に使える事例がありません',
}

/** Scores every system on the labelled test instances. Without one, whether anything helped is unknown: null. */
export async function evaluate(project: Project, settings: EvaluationSettings, report: ReportProgress) {
  const { seed, leaveOneOut } = settings
  const plan = {
    kind: EVALUATION_RUN,
    settings: { ...settings, ...chosenDomains(project) },
    seed,
    dataVersion: dataRevision(project),
  }
  const { roles, decided } = overviewOf(project)
  if (roles.test.labelled === 0) return null
  if (roles.source.labelled === 0)
    throw new UserError(
      'the source has no labelled instance to learn from; add some, or choose another source',
      'ソースに、学習に使えるラベル付きの事例がありません。事例を追加するか、別のソースを選んでください',
    )
  const taught = roles.target.labelled
  const systems: System[] = ['baseline', 'weighted', 'cleaned']
  if (taught > 0) systems.push('taught')
  if (taught > 0 && leaveOneOut) systems.push('pruned')
  if (leaveOneOut) systems.push('oracle')

  const words = projectWords(project).filter(({ split }) => split.tests.length > 0)
  const work = words.map(({ instances, split }) => ({ instances, plan: { split, settings }, steps: systems }))
  const labels = await runWords('evaluate', work, thesaurusOf(project), report)
  const outcomes = words.flatMap(({ word, keys, split }, at) =>
    split.tests.map(({ row, label }, test): TestOutcome => ({
      word,
      key: keys[row]!,
      actual: label,
      answers: Object.fromEntries(systems.map((system, step) => [system, labels[at]![step]![test]])),
    })),
  )
  const rightBy = (system: System) =>
    outcomes.map(({ actual, answers }) => Number(answers[system] === actual))
  const hasWeights = words.some(({ split }) => split.openRows.length > 0)
  const result: Evaluation = {
    scored: outcomes.length,
    locked: roles.test.size,
    copies: roles.copy.size,
    decisions: sum(Object.values(decided)),
    taught,
    systems: systems.map((system) => ({
      system,
      ...scoreAccuracy(rightBy(system), system === 'baseline' ? null : rightBy('baseline'), seed),
      ...(system === 'weighted' && !hasWeights && { change: null, noVerdict: NO_WEIGHTS }),
    })),
  }
  return addRun(project, plan, async (run) => {
    await writeInSlices(project, outcomes, ({ word, key, actual, answers }) => {
      const row = [run, word, key, actual, JSON.stringify(answers)]
      project.run(
        'INSERT INTO instance_outcomes (run, word, key, actual, answers) VALUES (?, ?, ?, ?, ?)',
        row,
      )
    })
    return { result }
  })
}
