// Means as the average rater would have given them. The model is in docs/methods/comparison.md.
import { mean, range, sum } from '../../collections'
import type { Adjusted } from './differences'
import { Equations } from './equations'
import { meansOf, type Observations, type Scale } from './estimates'

/** Observation i has the ratings from `starts[i]` up to `starts[i + 1]`. One that a ruling decided has none. */
export interface Ratings {
  raterCount: number
  starts: ArrayLike<number>
  rater: ArrayLike<number>
  value: ArrayLike<number>
}

/** Pulls each rater towards the average as half an answer would, which decides only what the answers leave open. */
const RIDGE = 0.5
const MOST_RATERS = 1000

/**
 * Each rater's place among the unknowns. Those who rated a single source share one, since resampling sources
 * already counts their strictness as chance, and so do the least active of very many.
 */
function placesOf({ source }: Observations, { raterCount, starts, rater }: Ratings) {
  const people = range(raterCount).map((id) => ({ id, answers: 0, firstSource: -1, hasSeveral: false }))
  for (let pair = 0; pair < source.length; pair++) {
    for (let at = starts[pair]!; at < starts[pair + 1]!; at++) {
      const person = people[rater[at]!]!
      if (person.answers++ === 0) person.firstSource = source[pair]!
      person.hasSeveral ||= person.firstSource !== source[pair]
    }
  }
  const own = people
    .filter(({ hasSeveral }) => hasSeveral)
    .sort((a, b) => b.answers - a.answers)
    .slice(0, MOST_RATERS)
  const places = new Int32Array(raterCount).fill(own.length)
  own.forEach(({ id }, place) => (places[id] = place))
  const isShared = people.some(({ id, answers }) => answers > 0 && places[id] === own.length)
  return { places, placeCount: own.length + Number(isShared) }
}

/** Fits answer = rater + system + error, where half of the error is common to a pair's answers. Raters come first. */
function fit({ system, systemCount }: Observations, { raterCount, starts, rater, value }: Ratings) {
  const equations = new Equations(raterCount + systemCount)
  const right = new Float64Array(equations.size)
  for (let place = 0; place < raterCount; place++) equations.add(place, place, RIDGE)
  for (let pair = 0; pair < system.length; pair++) {
    const [from, to, own] = [starts[pair]!, starts[pair + 1]!, raterCount + system[pair]!]
    const common = 1 / (to - from + 1)
    let total = 0
    for (let at = from; at < to; at++) total += value[at]!
    for (let at = from; at < to; at++) {
      for (let other = from; other < to; other++)
        equations.add(rater[at]!, rater[other]!, Number(at === other) - common)
      equations.add(rater[at]!, own, common)
      equations.add(own, rater[at]!, common)
      equations.add(own, own, common)
      right[rater[at]!]! += value[at]! - common * total
    }
    right[own]! += common * total
  }
  const effects = equations.solve(right)
  /** Each answer's error, less the part that it has in common with its pair. */
  const residuals = new Float64Array(value.length)
  for (let pair = 0; pair < system.length; pair++) {
    const [from, to, own] = [starts[pair]!, starts[pair + 1]!, raterCount + system[pair]!]
    let total = 0
    for (let at = from; at < to; at++)
      total += residuals[at] = value[at]! - effects[rater[at]!]! - effects[own]!
    for (let at = from; at < to; at++) residuals[at]! -= total / (to - from + 1)
  }
  return { equations, effects, residuals }
}

/** How many of each system's pairs each rater accounts for, and by how much fitting the raters narrows the errors. */
function mixesOf({ system, systemCount }: Observations, { raterCount, starts, rater }: Ratings) {
  const mixes = range(systemCount).map(() => new Float64Array(raterCount))
  let [rated, squares] = [0, 0]
  for (let pair = 0; pair < system.length; pair++) {
    const count = starts[pair + 1]! - starts[pair]!
    for (let at = starts[pair]!; at < starts[pair + 1]!; at++) mixes[system[pair]!]![rater[at]!]! += 1 / count
    if (count === 0) continue
    rated++
    squares += 1 / count
  }
  const overall = range(raterCount).map((place) => sum(mixes.map((mix) => mix[place]!)) / rated)
  // 0 where every pair has the same raters.
  const variety = squares / rated - sum(overall.map((part) => part ** 2))
  return { mixes, narrowing: Math.sqrt(1 - Math.min(0.5, (variety * raterCount) / rater.length || 0)) }
}

/**
 * `values` are the pairs' unadjusted means. `leniency` is how far above the average each rater answers, and is null
 * for one who was not fitted alone.
 */
export function adjustForStrictness(
  observations: Observations,
  values: ArrayLike<number>,
  given: Ratings,
  scale: Scale,
): Adjusted & { leniency: (number | null)[] } {
  const { system, source, sourceCount } = observations
  const { places, placeCount } = placesOf(observations, given)
  const rater = new Int32Array(given.rater).map((id) => places[id]!)
  const ratings = { ...given, raterCount: placeCount, rater }
  const { starts } = ratings
  const { equations, effects, residuals } = fit(observations, ratings)
  const { mixes, narrowing } = mixesOf(observations, ratings)
  const adjusted = new Float64Array(values)
  for (let pair = 0; pair < system.length; pair++)
    for (let at = starts[pair]!; at < starts[pair + 1]!; at++)
      adjusted[pair]! -= effects[rater[at]!]! / (starts[pair + 1]! - starts[pair]!)
  const answers = new Float64Array(given.value)
  const centre = mean(answers)
  // Where the answers cannot tell how strict people are, they may differ as widely as the answers do.
  const raterSpread = Math.sqrt(mean(answers.map((answer) => (answer - centre) ** 2)))
  const estimates = meansOf(observations, adjusted, scale).map((estimate, own) => {
    const [mix, pairs] = [mixes[own]!, sum(estimate.weights)]
    const even = mean(mix)
    const imbalance = effects.map((_, place) => (place < placeCount ? (mix[place]! - even) / pairs : 0))
    // How far the adjustment follows an error in each unknown's equation.
    const reliance = equations.solve(imbalance)
    const deviations = new Float64Array(sourceCount + placeCount)
    deviations.set(estimate.deviations)
    for (let pair = 0; pair < system.length; pair++)
      for (let at = starts[pair]!; at < starts[pair + 1]!; at++)
        deviations[source[pair]!]! -=
          (reliance[rater[at]!]! + reliance[placeCount + system[pair]!]!) * residuals[at]!
    for (let place = 0; place < placeCount; place++)
      deviations[sourceCount + place] = raterSpread * RIDGE * reliance[place]!
    return { ...estimate, deviations: deviations.map((deviation) => deviation / narrowing) }
  })
  const sharers = new Int32Array(placeCount + 1)
  for (const place of places) sharers[place]!++
  return {
    estimates,
    // A system that rulings decided throughout has no raters to set it apart.
    groups: equations
      .groups()
      .slice(placeCount)
      .map((group) => (group < placeCount ? group : 0)),
    shifts: meansOf(
      observations,
      adjusted.map((value, pair) => values[pair]! - value),
      scale,
    ).map(({ deviations }) => deviations),
    leniency: Array.from(places, (place) =>
      sharers[place] === 1 && place < placeCount ? effects[place]! : null,
    ),
  }
}
