// The label that an item's answers come to in a gold version, where the commonest answer would not do.

import { compareText, groupBy, mean } from '../../engine/collections'
import { type Answer, BASES, settledVotes, UNSURE, type Vote } from '../../engine/log/derive'
import { quantile } from '../../engine/metrics/resampling'
import { type Choice, NONE, OPTION_SEPARATOR, type Question } from './question'

export const AVERAGES = ['mean', 'median'] as const
export type Average = (typeof AVERAGES)[number]

/** What a label of a gold version rests on. Differing ratings on a scale are averaged. */
export const GOLD_BASES = [...BASES, ...AVERAGES] as const
export type GoldBasis = (typeof GOLD_BASES)[number]

type Label = Answer & { basis: GoldBasis }

/** Each person's rating. Two by one person, as of two systems' identical outputs, count as their mean. */
export const ratingsAmong = (votes: readonly Vote[]) =>
  Array.from(
    groupBy(
      votes.filter(([, verdict]) => verdict !== UNSURE),
      ([annotator]) => annotator,
    ).values(),
    (own) => mean(own.map(([, verdict]) => Number(verdict))),
  )

/** How far apart the lowest and the highest rating are. */
export function spreadOf(votes: readonly Vote[]): number {
  const numbers = votes.flatMap(([, verdict]) => (verdict === UNSURE ? [] : Number(verdict)))
  return numbers.length === 0 ? 0 : Math.max(...numbers) - Math.min(...numbers)
}

function averaged(votes: readonly Vote[], average: Average): Label | null {
  const ratings = ratingsAmong(votes).sort((a, b) => a - b)
  if (ratings.length === 0) return null
  const value = average === 'mean' ? mean(ratings) : quantile(ratings, 0.5)
  const basis = spreadOf(votes) > 0 ? average : ratings.length > 1 ? 'unanimous' : 'single'
  return { verdict: String(Number(value.toFixed(6))), value: null, basis }
}

/** Each option that most people chose. An even split on one is a tie. */
function majorityByOption({ choices, options = [] }: Question, votes: readonly Vote[]): Answer | null {
  const sets = votes.map(([, , value]) => value?.split(OPTION_SEPARATOR) ?? [])
  const leadOf = ({ verdict }: Choice) => 2 * sets.filter((set) => set.includes(verdict)).length - sets.length
  if (options.some((option) => leadOf(option) === 0)) return null
  const value = options.flatMap((option) => (leadOf(option) > 0 ? option.verdict : [])).join(OPTION_SEPARATOR)
  return value === '' ? { verdict: NONE, value: null } : { verdict: choices[0]!.verdict, value }
}

/** The majority decides whether a correction is needed. The text is the commonest one, and then the first in order. */
function majorityOnCorrecting(votes: readonly Vote[]): Answer | null {
  const corrections = votes.filter(([, , value]) => value !== null)
  if (2 * corrections.length === votes.length) return null
  if (2 * corrections.length < votes.length) return { verdict: NONE, value: null }
  const [commonest] = [...groupBy(corrections, ([, , value]) => value!)].sort(
    ([a, ofA], [b, ofB]) => ofB.length - ofA.length || compareText(a, b),
  )
  return { verdict: corrections[0]![1], value: commonest![0] }
}

export const hasOwnGoldRule = ({ type }: Question) =>
  type === 'scale' || type === 'choices' || type === 'text'

/** For a question with a rule of its own, from either the annotators' votes or the rulings. */
export function goldLabelOf(question: Question, votes: readonly Vote[], average: Average): Label | null {
  if (question.type === 'scale') return averaged(votes, average)
  const sure = settledVotes(votes).filter(([, verdict]) => verdict !== UNSURE)
  const answer = question.type === 'choices' ? majorityByOption(question, sure) : majorityOnCorrecting(sure)
  const isAlike = sure.every(([, , value]) => value === sure[0]![2])
  return answer && { ...answer, basis: isAlike ? (sure.length > 1 ? 'unanimous' : 'single') : 'majority' }
}
