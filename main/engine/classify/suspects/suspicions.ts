import { argmax, rowOf } from '../../algebra/vectors'
import { groupBy, range } from '../../collections'
import type { ClassChances } from '../learners/learner'
import {
  countClasses,
  fitNoise,
  type HeldOut,
  type NoiseModel,
  observe,
  trueChances,
  withoutCopies,
} from './noise-model'

/** How far a model's doubts can be trusted. */
export interface Reliability {
  /** The share of the labels that the model agrees with, having seen none of them. */
  agreement: number
  /** The share of the commonest label. */
  majority: number
  /** The share of the labels' entropy that the model explains. */
  skill: number
  /** It knows little beyond how common each label is, so few labels are flagged. */
  isWeak: boolean
}

const WEAK_SKILL = 0.11
/** The highest score that a model of no skill can give. */
const WEAK_CEILING = 0.25
/** Votes among duplicates are scaled down to this many, as copies are seldom labelled independently. */
const MAX_VOTES = 4
const MAX_CONFLICTS = 20

/** Keys count from 0, as `contentKeys` gives them. */
function disagreeingCopies(classes: Int32Array, keys: readonly number[]): number[][] {
  const lastClass = new Int32Array(keys.length)
  for (const [row, key] of keys.entries()) lastClass[key] = classes[row]!
  const disputed = new Set(keys.filter((key, row) => classes[row] !== lastClass[key]))
  const rows = range(keys.length).filter((row) => disputed.has(keys[row]!))
  return [...groupBy(rows, (row) => keys[row]!).values()]
}

export const isMislabelled = (score: number, suggested: unknown, label: unknown) =>
  score > 0.5 && suggested !== label

/** Weighs what a model says of each row against the label that the row was given. */
export class Suspicions {
  private readonly noise: NoiseModel
  private readonly chances: ClassChances
  private readonly caution: number

  /** Rows with one of `keys` are copies. */
  constructor(
    private readonly heldOut: HeldOut,
    private readonly keys: readonly number[] = [],
  ) {
    this.noise = fitNoise(withoutCopies(heldOut, keys))
    this.chances = trueChances(heldOut.logits, this.noise)
    // Where a weak model disputes a label it is mostly the model that is wrong, which no likelihood can tell.
    this.caution = (1 / WEAK_CEILING - 1) * Math.exp(-((Math.max(0, this.noise.skill) / WEAK_SKILL) ** 2))
  }

  chanceWrong(row: number, label: number): number {
    const { classCount } = this.heldOut
    let right = 0
    let wrong = 0
    for (let k = 0; k < classCount; k++) {
      const joint = this.chances[row * classCount + k]! * this.noise.flips[label * classCount + k]!
      if (k === label) right = joint
      else wrong += joint
    }
    return wrong / (right + (1 + this.caution) * wrong)
  }

  /**
   * For each row, the chance that its label among `classes` is wrong, and the class that the model suggests.
   * `conflicts` holds, for each row that has any, its copies with another label.
   */
  judge(classes: Int32Array) {
    const [scores, suggested] = [new Float64Array(classes.length), new Int32Array(classes.length)]
    for (let row = 0; row < classes.length; row++) {
      scores[row] = this.chanceWrong(row, classes[row]!)
      suggested[row] = this.suggested(row)
    }
    const conflicts = new Map<number, number[]>()
    // Copies that agree may share one mistake, so they are no evidence for one another.
    for (const twins of disagreeingCopies(classes, this.keys)) {
      const byClass = groupBy(twins, (row) => classes[row]!)
      const chances = this.afterVotes(twins[0]!, byClass)
      for (const [label, members] of byClass) {
        const rivals = twins.filter((row) => classes[row] !== label).slice(0, MAX_CONFLICTS)
        for (const row of members) {
          scores[row] = 1 - chances[label]!
          suggested[row] = argmax(chances)
          conflicts.set(row, rivals)
        }
      }
    }
    return { scores, suggested, conflicts, reliability: this.reliability() }
  }

  private suggested(row: number): number {
    return argmax(this.chances, row * this.heldOut.classCount, this.heldOut.classCount)
  }

  /** The chances of each class for copies that disagree: they vote, and their text breaks a tie. */
  private afterVotes(row: number, voters: ReadonlyMap<number, readonly number[]>): Float64Array {
    const chances = rowOf(this.chances, row, this.heldOut.classCount).slice()
    const most = Math.max(...Array.from(voters.values(), ({ length }) => length))
    for (const [label, { length }] of voters)
      observe(chances, 0, label, this.noise, length * Math.min(1, MAX_VOTES / most))
    return chances
  }

  private reliability(): Reliability {
    const { classes, classCount } = this.heldOut
    const counts = countClasses(classes, classCount)
    let agreed = 0
    for (let row = 0; row < classes.length; row++) if (this.suggested(row) === classes[row]) agreed++
    const { skill } = this.noise
    const [agreement, majority] = [agreed / classes.length, Math.max(...counts) / classes.length]
    return { agreement, majority, skill, isWeak: skill < WEAK_SKILL }
  }
}
