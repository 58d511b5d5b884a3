// The figures of each system on one question, and the tests between them.
import type { Project } from '../../../core/project'
import type { DeclaredQuestion } from '../../../core/questions/history'
import type { Question } from '../../../core/review/question'
import { compareText, getOrCreate, mean, range, sum } from '../../../engine/collections'
import { bradleyTerry, meetingsOf } from '../../../engine/pairs/comparison/bradley-terry'
import { compareAll } from '../../../engine/pairs/comparison/differences'
import {
  clamp,
  type Estimate,
  intervalOf,
  meansOf,
  type Scale,
  SHARE,
} from '../../../engine/pairs/comparison/estimates'
import { adjustForStrictness } from '../../../engine/pairs/comparison/strictness'
import { UserError } from '../../../engine/user-error'
import { foldName } from '../../../formats/table/columns'
import { sourceOfKey } from '../keys'
import { isComparison } from '../kinds'
import { systemsOf } from '../pairs'
import { adviceOn } from './advice'
import { type Ballot, type Judged, judgedPairs, keptByQuestion, meanAnswer } from './judged'
import { categoriesIn, categoriesOf, type Measure, measuredChoices, measureOf } from './measures'

/** Every two are tested, so the work grows with the square of this. */
const MOST_SYSTEMS = 200

/** Numbers the judged systems, in the order in which they were added, and the sources. */
function designOf(project: Project, judged: readonly Judged[]) {
  const present = new Set(judged.map(({ system }) => system))
  const systems = systemsOf(project).flatMap(({ system }) => (present.has(system) ? system : []))
  if (systems.length > MOST_SYSTEMS) {
    throw new UserError(
      `up to ${MOST_SYSTEMS} systems can be compared, and ${systems.length} have answers; "pairs export" gives each pair's figures`,
      `比較できるシステムは ${MOST_SYSTEMS} 個までですが、${systems.length} 個に回答があります。ペアごとの値は "pairs export" で書き出せます`,
    )
  }
  const numbers = new Map(systems.map((system, at) => [system, at]))
  let [sourceCount, last] = [0, '']
  const source = judged.map(({ key }) => (sourceCount += Number(last !== (last = sourceOfKey(key)))) - 1)
  return {
    systems,
    systemCount: systems.length,
    sourceCount,
    source,
    system: judged.map(({ system }) => numbers.get(system)!),
    opponent: judged.map(({ opponent }) => (opponent ? numbers.get(opponent.system)! : -1)),
    weight: judged.map(({ weight }) => weight),
    answers: judged.map(({ ballot }) => ballot.counted.length),
  }
}

function valuesOf(judged: readonly Judged[], { valueOf }: Measure): number[] {
  const known = new Map<Ballot, number>()
  return judged.map(({ ballot }) => getOrCreate(known, ballot, () => meanAnswer(ballot, valueOf)))
}

/** A ruling is taken as it stands, so it is no one's rating. */
function ratingsOf(judged: readonly Judged[], { valueOf }: Measure) {
  const raters = new Map<string, { id: number; answers: number }>()
  const [starts, rater, value] = [[0], [] as number[], [] as number[]]
  for (const { ballot } of judged) {
    for (const own of ballot.isRuled ? [] : ballot.counted) {
      const person = getOrCreate(raters, own[0]![0], () => ({ id: raters.size, answers: 0 }))
      person.answers++
      rater.push(person.id)
      value.push(own.length === 1 ? valueOf(own[0]!) : mean(own.map(valueOf)))
    }
    starts.push(rater.length)
  }
  return { raters, raterCount: raters.size, starts, rater, value }
}

/** Each system's share of each category. A pair counts once, however many people answered it. */
function distributionsOf(question: Question, judged: readonly Judged[], systems: string[]): number[][] {
  const weights = new Map(systems.map((system) => [system, new Map<Ballot, number>()]))
  for (const { system, ballot, weight } of judged) {
    const own = weights.get(system)!
    own.set(ballot, (own.get(ballot) ?? 0) + weight)
  }
  return Array.from(weights.values(), (own) => {
    const [shares, total] = [new Map<string, number>(), sum(own.values())]
    for (const [{ counted }, weight] of own)
      for (const votes of counted)
        for (const category of votes.flatMap((vote) => categoriesIn(question, vote)))
          shares.set(category, (shares.get(category) ?? 0) + weight / total / counted.length / votes.length)
    return categoriesOf(question).map(({ name }) => shares.get(name) ?? 0)
  })
}

const shown = (estimate: Estimate, scale: Scale) => ({
  // Without the rounding error of a long sum.
  value: clamp(Number(estimate.value.toPrecision(13)), scale.min, scale.max),
  interval: intervalOf(estimate, scale),
})

/** What no choice of measure changes. */
const studyOf = keptByQuestion((project, declared) => {
  const { question } = declared
  const judged = judgedPairs(project, declared)
  const design = designOf(project, judged)
  const items = design.systems.map(() => 0)
  for (const system of design.system) items[system]!++
  const byChoice = new Map(
    measuredChoices(question).map((choice) => [
      choice,
      meansOf(design, valuesOf(judged, measureOf(question, choice)), SHARE).map(
        (each) => shown(each, SHARE).interval,
      ),
    ]),
  )
  const distributions = distributionsOf(question, judged, design.systems).map((shares, system) =>
    categoriesOf(question).map(({ name }, at) => ({
      answer: name,
      value: shares[at]!,
      interval: byChoice.get(name)?.[system] ?? null,
    })),
  )
  return { judged, design, items, distributions }
})

/** For preferences, allows for the opponents that each system met; otherwise for its raters. */
function adjust(
  { judged, design }: ReturnType<typeof studyOf>,
  declared: DeclaredQuestion,
  measure: Measure,
) {
  const values = valuesOf(judged, measure)
  const means = meansOf(design, values, measure.scale)
  if (isComparison(declared)) {
    const games = { ...design, score: values }
    const meetings = meetingsOf(games).map(({ system, opponent, games: count, won }) => ({
      system: design.systems[system]!,
      opponent: design.systems[opponent]!,
      winRate: won / count,
    }))
    return { means, ...bradleyTerry(games, means), meetings, raters: [] }
  }
  const ratings = ratingsOf(judged, measure)
  const { leniency, ...adjusted } = adjustForStrictness(design, values, ratings, measure.scale)
  const raters = Array.from(ratings.raters, ([annotator, { id, answers }]) => ({
    annotator,
    answers,
    leniency: leniency[id]!,
  }))
  return {
    means,
    ...adjusted,
    strengths: undefined,
    meetings: [],
    raters: raters.sort((a, b) => compareText(a.annotator, b.annotator)),
  }
}

function makeResults(project: Project, declared: DeclaredQuestion, measure: Measure) {
  const { question } = declared
  const study = studyOf(project, declared)
  const { design, items, distributions } = study
  const { means, meetings, raters, strengths, ...adjusted } = adjust(study, declared, measure)
  const groups = [...new Set(adjusted.groups)]
  const systems = design.systems.map((system, at) => ({
    system,
    items: items[at]!,
    sources: means[at]!.sources,
    mean: shown(means[at]!, measure.scale),
    adjusted: shown(adjusted.estimates[at]!, measure.scale),
    strength: strengths?.[at] ?? null,
    /** Counted from 1. Systems of different groups cannot be compared. */
    group: groups.indexOf(adjusted.groups[at]!) + 1,
    distribution: distributions[at]!,
  }))
  // Best first, so that each difference is of a better system less a worse.
  const standing = (at: number) => (measure.isFault ? -1 : 1) * (strengths?.[at]!.value ?? means[at]!.value)
  const groupOf = (at: number) => (strengths ? systems[at]!.group : 0)
  const order = range(systems.length).sort((a, b) => groupOf(a) - groupOf(b) || standing(b) - standing(a))
  const ranked = <Value>(values: Value[]) => order.map((at) => values[at]!)
  const names = ranked(design.systems)
  // The share of the second of two choices is the same test as that of the first.
  const choices = measuredChoices(question).length
  const families = measure.choice === null || (question.type === 'choice' && choices === 2) ? 1 : choices
  const comparisons = compareAll(
    ranked(means),
    {
      estimates: ranked(adjusted.estimates),
      groups: ranked(adjusted.groups),
      shifts: ranked(adjusted.shifts),
    },
    measure.scale,
    families,
  ).map(({ first, second, higher, ...test }) => {
    const named = {
      first: names[first]!,
      second: names[second]!,
      ...test,
      higher: higher === null ? null : names[higher]!,
    }
    return {
      ...named,
      // Among many systems, the findings about neighbours in the ranking stand for the rest.
      isHeadline: second === first + 1 || names.length <= 3,
      advice: adviceOn(named, isComparison(declared), measure.title),
    }
  })
  const { valueOf: _valueOf, ...described } = measure
  return {
    question: { kind: declared.kind, title: declared.title, type: question.type, prompt: question.prompt },
    measure: described,
    choices: measuredChoices(question),
    categories: categoriesOf(question),
    sources: design.sourceCount,
    systems: ranked(systems),
    unjudged: systemsOf(project).flatMap(({ system }) => (names.includes(system) ? [] : system)),
    comparisons,
    meetings,
    raters,
  }
}

export type Results = ReturnType<typeof makeResults>

const keptResults = keptByQuestion(() => new Map<string | null, Results>())

export function resultsOf(project: Project, declared: DeclaredQuestion, choice?: string): Results {
  const measure = measureOf(declared.question, choice)
  return getOrCreate(keptResults(project, declared), measure.choice, () =>
    makeResults(project, declared, measure),
  )
}

export function systemNamed(project: Project, typed: string): string {
  const names = systemsOf(project).map(({ system }) => system)
  const alike = names.filter((name) => foldName(name) === foldName(typed))
  if (names.includes(typed)) return typed
  if (alike.length === 1) return alike[0]!
  throw new UserError(
    `no system is called ${typed} (${names.join(', ')})`,
    `${typed} というシステムはありません (${names.join(', ')})`,
  )
}

export type Test = Results['comparisons'][number]

function reversed<Difference extends Pick<Test, 'value' | 'interval'>>(difference: Difference): Difference {
  const { value, interval } = difference
  return {
    ...difference,
    value: 0 - value,
    interval: interval && { low: 0 - interval.high, high: 0 - interval.low },
  }
}

/** The first system less the second. */
export function testBetween(
  project: Project,
  { comparisons, unjudged, question }: Results,
  typed: string[],
): Test {
  const [first, second] = typed.map((name) => systemNamed(project, name)) as [string, string]
  if (first === second)
    throw new UserError('name two different systems', '異なる 2 つのシステムを指定してください')
  const test = comparisons.find((each) =>
    [each.first, each.second].every((name) => name === first || name === second),
  )
  if (test)
    return test.first === first
      ? test
      : { ...reversed(test), first, second, adjusted: test.adjusted && reversed(test.adjusted) }
  const name = unjudged.includes(first) ? first : second
  throw new UserError(
    `no pair of ${name} has an answer to ${question.title.en}`,
    `${name} のペアには ${question.title.ja} への回答がありません`,
  )
}
