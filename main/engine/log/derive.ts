import { compareText, groupBy } from '../collections'

export const UNSURE = 'unsure'

/** What a person decided. `value` completes some verdicts: the new label, the weight, the reason. */
export interface Answer {
  verdict: string
  value: string | null
}

/** The part of an event that decides which answers stand. A null verdict withdraws the answer. */
export interface ChainEvent {
  id: string
  annotator: string
  adjudicates: boolean
  verdict: string | null
  value: string | null
  supersedes: readonly string[]
}

export interface StandingAnswer<Event> {
  event: Event & Answer
  /** The same person gave another answer on a copy of the project, and neither replaces the other. */
  conflict: boolean
}

/** One text for each distinct decision: the category that votes and agreement count. */
export const categoryOf = ({ verdict, value }: Pick<ChainEvent, 'verdict' | 'value'>) =>
  value === null ? String(verdict) : `${verdict}:${value}`

/** The events of one person on one item that no later event of theirs replaces, by id. */
export function headsOf<Event extends ChainEvent>(chain: readonly Event[]): Event[] {
  if (chain.length < 2) return [...chain]
  const superseded = new Set(chain.flatMap((event) => event.supersedes))
  return chain.filter((event) => !superseded.has(event.id)).sort((a, b) => compareText(a.id, b.id))
}

/** The current answers on one item. The same set of events gives the same result in any order. */
export function standingAnswers<Event extends ChainEvent>(events: readonly Event[]): StandingAnswer<Event>[] {
  const isGiven = (event: Event): event is Event & Answer => event.verdict !== null
  // Most often no one has answered twice, and there is nothing to replace.
  if (events.length < 2 || new Set(events.map(({ annotator }) => annotator)).size === events.length)
    return events.filter(isGiven).map((event) => ({ event, conflict: false }))
  const chains = groupBy(events, (event) => `${Number(event.adjudicates)}${event.annotator}`)
  return [...chains.values()].flatMap((chain) => {
    const given = headsOf(chain).filter(isGiven)
    if (given.length < 2) return given.map((event) => ({ event, conflict: false }))
    const distinct = [...groupBy(given, categoryOf).values()]
    return distinct.map((same) => ({ event: same[0]!, conflict: distinct.length > 1 }))
  })
}

const differ = (decisions: readonly Answer[]) =>
  decisions.some(({ verdict, value }) => verdict !== decisions[0]!.verdict || value !== decisions[0]!.value)

/** An adjudicator's decision, or else the annotators' commonest. Unsure and conflicts abstain; a tie is null. */
export function labelOf(answers: readonly StandingAnswer<ChainEvent>[]): Answer | null {
  const settled = answers.filter(({ conflict }) => !conflict).map(({ event }) => event)
  const rulings = settled.filter((event) => event.adjudicates)
  const votes = (rulings.length > 0 ? rulings : settled).filter((event) => event.verdict !== UNSURE)
  const [first, second] = differ(votes)
    ? [...groupBy(votes, categoryOf).values()].sort((a, b) => b.length - a.length)
    : [votes]
  if (!first?.length || first.length === second?.length) return null
  return { verdict: first[0]!.verdict, value: first[0]!.value }
}

/** What a label rests on. */
export const BASES = ['unanimous', 'adjudicated', 'majority', 'single'] as const
export type Basis = (typeof BASES)[number]

export type Vote = [annotator: string, verdict: string, value: string | null]

/** Each vote that counts: two by one person are a conflict. */
export const settledVotes = (votes: readonly Vote[]) =>
  votes.filter(([annotator]) => votes.filter(([other]) => other === annotator).length === 1)

function basisOf(votes: readonly Answer[], isRuled: boolean): Basis {
  if (isRuled) return 'adjudicated'
  const sure = votes.filter(({ verdict }) => verdict !== UNSURE)
  if (differ(sure)) return 'majority'
  return sure.length === 1 ? 'single' : 'unanimous'
}

/** What an item's answers come to. Unsure differs from nothing. A dispute is open until it has a ruling, and while its rulings are tied. */
export function consensusOf(answers: readonly StandingAnswer<ChainEvent>[]) {
  const label = labelOf(answers)
  const votes = answers
    .map(({ event }) => event)
    .filter((event) => !event.adjudicates)
    .sort((a, b) => compareText(a.annotator, b.annotator) || compareText(a.id, b.id))
  const rulings = answers
    .filter(({ event, conflict }) => event.adjudicates && !conflict)
    .map(({ event }) => event)
  const isDisputed =
    differ(votes.filter(({ verdict }) => verdict !== UNSURE)) || answers.some(({ conflict }) => conflict)
  const isSettled = rulings.length > 0 && (label !== null || !differ(rulings))
  return {
    label,
    basis: label && basisOf(votes, rulings.length > 0),
    votes: votes.map(({ annotator, verdict, value }): Vote => [annotator, verdict, value]),
    dispute: isDisputed ? (isSettled ? 'settled' : 'open') : null,
  }
}
