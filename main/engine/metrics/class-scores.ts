// Scores over many classes, which do not reward answering the commonest one as accuracy does.

import { compareText, getOrCreate, groupBy, range } from '../collections'
import { jackknifeInterval } from './agreement'
import type { Interval } from './resampling'
import { scoresOf } from './scores'

export interface Classified {
  /** Each word has classes of its own. */
  word: string
  actual: string
  /** Null for no answer, which is wrong but is no class. */
  answer: string | null
}

interface ClassTally {
  actual: number
  answered: number
  right: number
}

class Tallies extends Map<string | null, ClassTally> {
  count({ actual, answer }: Classified, times = 1): this {
    const of = (label: string | null) =>
      getOrCreate(this, label, () => ({ actual: 0, answered: 0, right: 0 }))
    of(actual).actual += times
    of(answer).answered += times
    if (answer === actual) of(actual).right += times
    return this
  }
}

const talliesOf = (items: readonly Classified[]) =>
  items.reduce((tallies, item) => tallies.count(item), new Tallies())

/** Every class that occurs or was answered, in order. `support` is how often it occurs. */
export const scoresByClass = (items: readonly Classified[]) =>
  [...groupBy(items, ({ word }) => word)].flatMap(([word, own]) =>
    [...talliesOf(own)]
      .flatMap(([label, { actual, answered, right }]) => {
        if (label === null) return []
        const confusion = { tp: right, fp: answered - right, fn: actual - right, tn: 0 }
        const { precision, recall, f } = scoresOf(confusion)
        return { word, label, support: actual, answered, right, precision, recall, f }
      })
      .sort((a, b) => compareText(a.label, b.label)),
  )

/** The mean F1 of the classes that occur or were answered. */
function macroF1(tallies: Tallies): number {
  let [total, classes] = [0, 0]
  for (const [label, { actual, answered, right }] of tallies) {
    if (label === null || actual + answered === 0) continue
    total += (2 * right) / (actual + answered)
    classes++
  }
  return classes === 0 ? 0 : total / classes
}

/** Matthews' correlation in Gorodkin's form for many classes. It is 0 where either side has a single class. */
function mcc(tallies: Tallies): number {
  let [size, allRight, products, actualSquares, answeredSquares] = [0, 0, 0, 0, 0]
  for (const { actual, answered, right } of tallies.values()) {
    size += actual
    allRight += right
    products += actual * answered
    actualSquares += actual ** 2
    answeredSquares += answered ** 2
  }
  const spread = Math.sqrt((size ** 2 - actualSquares) * (size ** 2 - answeredSquares))
  return spread === 0 ? 0 : (allRight * size - products) / spread
}

/**
 * The words' scores, weighted by their sizes, and the same with each item left out. Pooling the words' classes
 * instead would credit a model with knowing which word it is looking at.
 */
function withEachLeftOut(items: readonly Classified[], scoreOf: (tallies: Tallies) => number) {
  let total = 0
  const changes = items.map(() => 0)
  for (const own of groupBy(range(items.length), (at) => items[at]!.word).values()) {
    const tallies = talliesOf(own.map((at) => items[at]!))
    const whole = own.length * scoreOf(tallies)
    total += whole
    for (const alike of groupBy(own, (at) => `${items[at]!.actual}\0${items[at]!.answer ?? ''}`).values()) {
      const item = items[alike[0]!]!
      const change = (own.length - 1) * scoreOf(tallies.count(item, -1)) - whole
      tallies.count(item)
      for (const at of alike) changes[at] = change
    }
  }
  const leftOut = changes.map((change) => (total + change) / (items.length - 1))
  return { value: total / items.length, leftOut: items.length > 1 ? leftOut : [] }
}

export interface ClassScores {
  macroF1: number
  macroF1Interval: Interval | null
  mcc: number
  mccInterval: Interval | null
  /** Less the baseline's, on the same items. */
  macroF1Change: { difference: number; interval: Interval | null } | null
}

/** The intervals are the jackknife's, as a bootstrap's draws lose rare classes and so shift a macro average. */
export function scoreClasses(
  items: readonly Classified[],
  baseline: readonly Classified[] | null,
): ClassScores {
  const [f1, correlation] = [withEachLeftOut(items, macroF1), withEachLeftOut(items, mcc)]
  const before = baseline && withEachLeftOut(baseline, macroF1)
  return {
    macroF1: f1.value,
    macroF1Interval: jackknifeInterval(f1.value, f1.leftOut, 0),
    mcc: correlation.value,
    mccInterval: jackknifeInterval(correlation.value, correlation.leftOut, -1),
    macroF1Change: before && {
      difference: f1.value - before.value,
      interval: jackknifeInterval(
        f1.value - before.value,
        f1.leftOut.map((value, at) => value - before.leftOut[at]!),
        -1,
      ),
    },
  }
}
