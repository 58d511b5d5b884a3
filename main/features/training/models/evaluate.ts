import type { ReportProgress } from '../../../core/operation'
import type { Project } from '../../../core/project'
import { addRun, writeInSlices } from '../../../core/runs'
import { sum } from '../../../engine/collections'
import { scoreAccuracy } from '../../../engine/metrics/systems'
import { UserError } from '../../../engine/user-error'
import { runWords } from '../classify/run-words'
import { chosenDomains } from '../data/roles'
import { thesaurusOf } from '../data/thesaurus'
import { overviewOf } from '../overview'
import { dataRevision } from '../state'
import {
  type Evaluation,
  EVALUATION_RUN,
  type EvaluationSettings,
  type System,
  type TestOutcome,
} from './evaluations'
import { projectWords } from './problems'

const NO_WEIGHTS = {
  en: 'no weights: the whole target is in the test set, so nothing is left to weigh the source against',
  ja: '重みなし: ターゲット全体がテストセットのため、重みの推定に使える事例がありません',
}

function scoreSystems(
  outcomes: TestOutcome[],
  systems: System[],
  seed: number,
  isWeighed: boolean,
): Evaluation['systems'] {
  const rightBy = (system: System) =>
    outcomes.map(({ actual, answers }) => Number(answers[system] === actual))
  return systems.map((system) => {
    const score = scoreAccuracy(rightBy(system), system === 'baseline' ? null : rightBy('baseline'), seed)
    return system === 'weighted' && !isWeighed
      ? { system, ...score, change: null, noVerdict: NO_WEIGHTS }
      : { system, ...score }
  })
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
  const result: Evaluation = {
    scored: outcomes.length,
    locked: roles.test.size,
    copies: roles.copy.size,
    decisions: sum(Object.values(decided)),
    taught,
    systems: scoreSystems(
      outcomes,
      systems,
      seed,
      words.some(({ split }) => split.openRows.length > 0),
    ),
  }
  return addRun(project, plan, async (run) => {
    await writeInSlices(project, outcomes, ({ word, key, actual, answers }) => {
      const row = [run, word, key, actual, JSON.stringify(answers)]
      project.run('INSERT INTO instance_outcomes VALUES (?, ?, ?, ?, ?)', row)
    })
    return { result }
  })
}
