// Ranks systems from preferences between two of them. The model is in docs/methods/comparison.md.
import { addScaled } from '../../algebra/vectors'
import { getOrCreate, mean, range } from '../../collections'
import type { Interval } from '../../metrics/resampling'
import { studentT } from '../../metrics/student'
import type { Adjusted } from './differences'
import { Equations } from './equations'
import { type Estimate, type Observations, varianceOf } from './estimates'

/** Each comparison is there twice, once for each side. */
export interface Games extends Observations {
  opponent: ArrayLike<number>
  /** 1 for a win, 0.5 for a tie and 0 for a loss, averaged over the people who answered. */
  score: ArrayLike<number>
}

/** One system's record against another. */
export interface Meeting {
  system: number
  opponent: number
  games: number
  won: number
}

export function meetingsOf({ systemCount, system, opponent, weight, score }: Games): Meeting[] {
  const meetings = new Map<number, Meeting>()
  for (let at = 0; at < system.length; at++) {
    const meeting = getOrCreate(meetings, system[at]! * systemCount + opponent[at]!, () => ({
      system: system[at]!,
      opponent: opponent[at]!,
      games: 0,
      won: 0,
    }))
    meeting.games += weight[at]!
    meeting.won += weight[at]! * score[at]!
  }
  return [...meetings.values()]
}

/** Fixes the level of each group of systems, which their games leave open. */
const RIDGE = 1e-6
const MOST_STEPS = 200

/** Newton's method, after `ties` tied games are added for the average system, which keep every strength finite. */
function fit(games: Games, meetings: Meeting[], ties: number) {
  const { systemCount, sourceCount, system, opponent, source, weight, score } = games
  const added = (ties * systemCount) / meetings.length
  const strengths = new Float64Array(systemCount)
  const chanceOf = (one: number, other: number) => 1 / (1 + Math.exp(strengths[other]! - strengths[one]!))
  let equations = new Equations(systemCount)
  for (let steps = 0, largest = 1; steps < MOST_STEPS && largest > 1e-7; steps++) {
    equations = new Equations(systemCount)
    const slope = strengths.map((strength) => -RIDGE * strength)
    for (const own of slope.keys()) equations.add(own, own, RIDGE)
    for (const meeting of meetings) {
      const [chance, count] = [chanceOf(meeting.system, meeting.opponent), meeting.games + added]
      slope[meeting.system]! += meeting.won + added / 2 - count * chance
      equations.add(meeting.system, meeting.system, count * chance * (1 - chance))
      equations.add(meeting.system, meeting.opponent, -count * chance * (1 - chance))
    }
    const step = equations.solve(slope)
    largest = Math.max(...step.map(Math.abs))
    addScaled(strengths, 1 / Math.max(1, largest), step)
  }
  const residuals = new Float64Array(score).map(
    (own, at) => weight[at]! * (own - chanceOf(system[at]!, opponent[at]!)),
  )

  /** Of a figure that changes by `gradient` with the strengths: those of the sources, then of the added ties. */
  function deviationsOf(gradient: Float64Array, { sources }: Estimate): Float64Array {
    const reliance = equations.solve(gradient)
    const deviations = new Float64Array(sourceCount + 1)
    const correction = Math.sqrt(sources / Math.max(1, sources - 1))
    for (let at = 0; at < system.length; at++)
      deviations[source[at]!]! += correction * reliance[system[at]!]! * residuals[at]!
    for (const { system: one, opponent: other } of meetings)
      deviations[sourceCount]! +=
        (added / 2) * ((reliance[one]! - reliance[other]!) * chanceOf(other, one)) ** 2
    deviations[sourceCount] = Math.sqrt(deviations[sourceCount]!)
    return deviations
  }
  return { strengths, chanceOf, deviationsOf, groups: equations.groups() }
}

export interface Strength {
  /** Log odds against the average system of its group. */
  value: number
  interval: Interval | null
}

/** The strengths, and as the adjusted figure each system's win rate if it met all others of its group equally often. */
export function bradleyTerry(games: Games, winRates: Estimate[]): Adjusted & { strengths: Strength[] } {
  const meetings = meetingsOf(games)
  // Win rates are finite without the added ties, which would only pull them towards a half.
  const [steadied, plain] = [fit(games, meetings, 1), fit(games, meetings, 1e-4)]
  const { groups } = steadied
  const rivalsOf = (own: number) =>
    range(groups.length).filter((other) => other !== own && groups[other] === groups[own])
  const strengths = winRates.map((rate, own) => {
    const [rivals, gradient] = [rivalsOf(own), new Float64Array(groups.length)]
    for (const rival of rivals) gradient[rival] = -1 / (rivals.length + 1)
    gradient[own] = rivals.length / (rivals.length + 1)
    const value =
      gradient[own] * (steadied.strengths[own]! - mean(rivals.map((rival) => steadied.strengths[rival]!)))
    if (rate.sources < 2) return { value, interval: null }
    const reach =
      studentT(rate.sources - 1) *
      Math.sqrt(varianceOf({ deviations: steadied.deviationsOf(gradient, rate) }))
    return { value, interval: { low: value - reach, high: value + reach } }
  })
  const estimates = winRates.map((rate, own) => {
    const [rivals, gradient] = [rivalsOf(own), new Float64Array(groups.length)]
    for (const rival of rivals) {
      const slope = (plain.chanceOf(own, rival) * plain.chanceOf(rival, own)) / rivals.length
      gradient[own]! += slope
      gradient[rival] = -slope
    }
    const value = mean(rivals.map((rival) => plain.chanceOf(own, rival)))
    return { ...rate, value, deviations: plain.deviationsOf(gradient, rate) }
  })
  const shifts = winRates.map(({ deviations }, own) =>
    deviations.map((deviation, at) => deviation - estimates[own]!.deviations[at]!),
  )
  return { estimates, groups, shifts, strengths }
}
