import type { ReportProgress } from '../../../core/operation'
import type { Project } from '../../../core/project'
import { addRun, writeInSlices } from '../../../core/runs'
import { densityRatios } from '../../../engine/classify/density/ratios'
import { weigh } from '../../../engine/classify/density/weightings'
import type { Example } from '../../../engine/classify/instance'
import { leaveOneOutGains } from '../../../engine/classify/misleading'
import { sum } from '../../../engine/collections'
import { scoreSystem } from '../../../engine/metrics/accuracy'
import { chosenDomains } from '../data/roles'
import { overviewOf } from '../overview'
import { dataRevision } from '../state'
import {
  type Evaluation,
  EVALUATION_RUN,
  type EvaluationSettings,
  type System,
  type TestOutcome,
} from './evaluations'
import { everyExample, predictRows, type WordTask, wordTasks } from './words'

const STAGE = { en: 'Training and scoring', ja: '学習と採点をしています' }

/** What each system learns from. Only the oracle sees a test label. */
function trainingSets(
  { problem, split }: WordTask,
  settings: EvaluationSettings,
): Record<System, () => Example[]> {
  const { classifier, estimator, weighting, seed } = settings
  const { baseline } = split
  const prunedBy = (labelled: Example[]) => () => {
    if (labelled.length === 0 || baseline.length === 0) return baseline
    const gains = leaveOneOutGains(problem, baseline, labelled, classifier)
    return baseline.filter((_, at) => gains[at]! <= 0)
  }
  return {
    baseline: () => baseline,
    weighted() {
      const rows = baseline.map(({ row }) => row)
      const weights = weigh(densityRatios(problem, rows, split.openRows, { estimator, seed }), weighting)
      return baseline.map((example, at) => ({ ...example, weight: weights[at]! }))
    },
    cleaned: () => split.cleaned,
    taught: () => everyExample(split),
    pruned: prunedBy(split.taught),
    oracle: prunedBy(split.tests),
  }
}

function answerTests(task: WordTask, systems: System[], settings: EvaluationSettings): TestOutcome[] {
  const { word, instances, problem, split, advance } = task
  if (split.tests.length === 0) return []
  const sets = trainingSets(task, settings)
  const answers = systems.map((system, at) => {
    advance(at / systems.length)
    return predictRows(problem, sets[system](), split.targetRows, settings.classifier)
  })
  return split.tests.map(({ row, label }) => ({
    word,
    key: instances[row]!.key,
    actual: label,
    answers: Object.fromEntries(systems.map((system, at) => [system, answers[at]!.get(row)?.label ?? null])),
  }))
}

function scoreSystems(outcomes: TestOutcome[], systems: System[], seed: number): Evaluation['systems'] {
  const rightBy = (system: System) =>
    outcomes.map(({ actual, answers }) => Number(answers[system] === actual))
  return systems.map((system) => ({
    system,
    ...scoreSystem(rightBy(system), system === 'baseline' ? null : rightBy('baseline'), seed),
  }))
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
  const taught = roles.target.labelled
  const systems: System[] = ['baseline', 'weighted', 'cleaned']
  if (taught > 0) systems.push('taught')
  if (taught > 0 && leaveOneOut) systems.push('pruned')
  if (leaveOneOut) systems.push('oracle')

  const byWord: TestOutcome[][] = []
  for await (const task of wordTasks(project, STAGE, report))
    byWord.push(answerTests(task, systems, settings))
  const outcomes = byWord.flat()
  const result: Evaluation = {
    scored: outcomes.length,
    locked: roles.test.size,
    decisions: sum(Object.values(decided)),
    taught,
    systems: scoreSystems(outcomes, systems, seed),
  }
  return addRun(project, plan, async (run) => {
    await writeInSlices(project, outcomes, ({ word, key, actual, answers }) => {
      const row = [run, word, key, actual, JSON.stringify(answers)]
      project.run('INSERT INTO instance_outcomes VALUES (?, ?, ?, ?, ?)', row)
    })
    return { result }
  })
}
