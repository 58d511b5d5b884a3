// What each system of an evaluation answered on each scored instance, and the figures that are read from that.

import { cached, type Project } from '../../../core/project'
import { writeInSlices } from '../../../core/runs'
import { compareText, groupBy } from '../../../engine/collections'
import { type Classified, scoresByClass } from '../../../engine/metrics/class-scores'
import { allInstances, findInstance, passageOf } from '../data/instances'

const EXAMPLE_REACH = 60

export interface TestOutcome {
  word: string
  key: string
  actual: string
  /** In a cross-validation, from 1. */
  fold: number | null
  /** By system. Null where it had nothing of the word to learn from, or a user's model had no prediction. */
  answers: Record<string, string | null>
}

export const saveOutcomes = (project: Project, run: number, outcomes: TestOutcome[]) =>
  writeInSlices(project, outcomes, ({ word, key, actual, fold, answers }) => {
    project.run(
      'INSERT INTO instance_outcomes (run, word, key, actual, fold, answers) VALUES (?, ?, ?, ?, ?, ?)',
      [run, word, key, actual, fold, JSON.stringify(answers)],
    )
  })

/** A screen asks for one run's several times over, and they never change. */
const lastRead = cached(() => ({ run: 0, outcomes: [] as TestOutcome[] }))

export function outcomesOf(project: Project, run: number): TestOutcome[] {
  const last = lastRead(project)
  if (last.run === run && last.outcomes.length > 0) return last.outcomes
  const outcomes = project
    .all<Omit<TestOutcome, 'answers'> & { answers: string }>(
      'SELECT word, key, actual, fold, answers FROM instance_outcomes WHERE run = ? ORDER BY rowid',
      run,
    )
    .map((row) => ({ ...row, answers: JSON.parse(row.answers) as TestOutcome['answers'] }))
  return Object.assign(last, { run, outcomes }).outcomes
}

export const answersOf = (outcomes: readonly TestOutcome[], system: string): Classified[] =>
  outcomes.map(({ word, actual, answers }) => ({ word, actual, answer: answers[system] ?? null }))

/** For each word, how many test instances it has and how many each system got right. */
export const rightByWord = (project: Project, run: number) =>
  Array.from(
    groupBy(outcomesOf(project, run), ({ word }) => word),
    ([word, outcomes]) => {
      const right: Record<string, number> = {}
      for (const { actual, answers } of outcomes)
        for (const system in answers)
          right[system] = (right[system] ?? 0) + Number(answers[system] === actual)
      return { word, scored: outcomes.length, right }
    },
  )

export interface OutcomeChoice {
  run: number
  system: string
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

export const classScoresOf = (project: Project, choice: OutcomeChoice) =>
  scoresByClass(answersOf(chosenOutcomes(project, choice), choice.system))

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

const MOST_EXAMPLES = 2000

/** The first test instances behind a figure, the system's mistakes first, and how many there are in all. */
export function outcomeExamples(project: Project, choice: OutcomeChoice) {
  const isRight = ({ actual, answers }: TestOutcome) => Number(answers[choice.system] === actual)
  const chosen = chosenOutcomes(project, choice).sort((a, b) => isRight(a) - isRight(b))
  const rows = chosen.slice(0, MOST_EXAMPLES).flatMap(({ key, word, actual, answers }) => {
    const instance = findInstance(project, key)
    const [answer = null, baseline = null] = [answers[choice.system], answers.baseline]
    return instance ? { key, word, actual, answer, baseline, ...passageOf(instance, EXAMPLE_REACH) } : []
  })
  return { rows, more: Math.max(0, chosen.length - MOST_EXAMPLES) }
}

/** Where a system's own name would tell a reader nothing. */
const COLUMN_NAMES: Record<string, string> = {
  taught: 'with_target_labels',
  pruned: 'misleading_removed',
  hindsight: 'every_decision',
}

/** A row for each scored instance that is still in the project, in the order added, with a column for each system. */
export function predictionRows(project: Project, run: number) {
  const outcomes = new Map(outcomesOf(project, run).map((outcome) => [outcome.key, outcome]))
  const instances = allInstances(project).filter(({ key }) => outcomes.has(key))
  const optional = (['word', 'domain', 'text2'] as const).filter((field) =>
    instances.some((each) => each[field]),
  )
  return instances.map((instance) => {
    const { actual, fold, answers } = outcomes.get(instance.key)!
    return {
      id: instance.id,
      text: instance.text,
      ...Object.fromEntries(optional.map((field) => [field, instance[field]])),
      label: actual,
      ...(fold !== null && { fold }),
      ...Object.fromEntries(
        Object.entries(answers).map(([system, answer]) => [COLUMN_NAMES[system] ?? system, answer]),
      ),
    }
  })
}
