// Joins the answers to one question with the systems whose pairs they are about.
import { logRevision } from '../../../core/log/items'
import { cached, type Project } from '../../../core/project'
import { type DeclaredQuestion, questionsRevision } from '../../../core/questions/history'
import { getOrCreate, groupBy, mean } from '../../../engine/collections'
import { UNSURE, type Vote } from '../../../engine/log/derive'
import { comparisonKey, sourceOfKey } from '../keys'
import { isComparison } from '../kinds'
import { type PairName, pairNames, pairsRevision } from '../pairs'

/** The answers on one item. Items that were answered alike share one. */
export interface Ballot {
  votes: Vote[]
  rulings: Vote[]
  /** Each person's answers that count, unsure aside: the rulings if there are any, or else the votes. */
  counted: Vote[][]
  isRuled: boolean
}

function ballotOf(votes: Vote[], rulings: Vote[] = []): Ballot {
  const [sure, ruled] = [votes, rulings].map((all) => all.filter(([, verdict]) => verdict !== UNSURE)) as [
    Vote[],
    Vote[],
  ]
  const isRuled = ruled.length > 0
  return {
    votes,
    rulings,
    isRuled,
    counted: [...groupBy(isRuled ? ruled : sure, ([annotator]) => annotator).values()],
  }
}

/** One person's conflicting answers count as their average. */
export const meanAnswer = ({ counted }: Ballot, valueOf: (vote: Vote) => number) =>
  mean(counted.map((own) => (own.length === 1 ? valueOf(own[0]!) : mean(own.map(valueOf)))))

/** A system's pair, or its side of a comparison, with the answers on it. */
export interface Judged {
  /** The pair's. */
  key: string
  system: string
  /** In a comparison its verdicts are `win`, `tie` and `loss`. */
  ballot: Ballot
  /** Under 1 only for a tie between identical outputs. */
  weight: number
  opponent?: { key: string; system: string }
}

export const itemKeyOf = ({ key, opponent }: Judged) => (opponent ? comparisonKey(key, opponent.key) : key)

/** The annotators who gave it an answer other than unsure. */
export const answerersOf = ({ votes }: Ballot) =>
  new Set(votes.flatMap(([name, verdict]) => (verdict === UNSURE ? [] : [name])))

/** The ballot of each item that these stand on, once. */
export const distinctBallots = (judged: readonly Judged[]) => [
  ...new Map(
    judged.flatMap((each) => (each.ballot === IDENTICAL ? [] : [[itemKeyOf(each), each.ballot]])),
  ).values(),
]

/** By the item's key, without the items that have no answer but unsure. */
export function ballotsOf(project: Project, kind: string): Map<string, Ballot> {
  const rulings = groupBy(
    project.all<{ key: string; annotator: string; verdict: string; value: string | null }>(
      `SELECT i.key, a.annotator, a.verdict, a.value FROM answers a CROSS JOIN items i ON i.id = a.item
       WHERE a.kind = ? AND a.adjudicates`,
      kind,
    ),
    ({ key }) => key,
  )
  const known = new Map<string, Ballot>()
  const ballots = new Map<string, Ballot>()
  for (const { key, votes } of project.all<{ key: string; votes: string }>(
    "SELECT key, votes FROM items WHERE kind = ? AND grp = '' AND votes NOTNULL",
    kind,
  )) {
    const unruled = getOrCreate(known, votes, () => ballotOf(JSON.parse(votes) as Vote[]))
    const ruled = rulings.get(key)?.map(({ annotator, verdict, value }): Vote => [annotator, verdict, value])
    const ballot = ruled ? ballotOf(unruled.votes, ruled) : unruled
    if (ballot.counted.length > 0) ballots.set(key, ballot)
  }
  return ballots
}

const OUTCOMES: Record<string, string>[] = [
  { a: 'win', b: 'loss' },
  { a: 'loss', b: 'win' },
]
const IDENTICAL: Ballot = { votes: [], rulings: [], counted: [[['', 'tie', null]]], isRuled: false }

/**
 * Identical outputs tie without being judged. Where only a part of two systems' other comparisons has been judged,
 * their ties count for that part, or they would swamp the rest.
 */
function judgedSides(pairs: readonly PairName[], ballots: Map<string, Ballot>): Judged[] {
  const bySide = OUTCOMES.map(() => new Map<Ballot, Ballot>())
  function seenFrom(side: number, ballot: Ballot): Ballot {
    const turned = (votes: Vote[]) =>
      votes.map(([annotator, verdict]): Vote => [annotator, OUTCOMES[side]![verdict] ?? verdict, null])
    return getOrCreate(bySide[side]!, ballot, () => ballotOf(turned(ballot.votes), turned(ballot.rulings)))
  }
  const progress = new Map<string, Map<string, { judged: number; all: number }>>()
  const progressOf = (system: string, opponent: string) =>
    getOrCreate(
      getOrCreate(progress, system, () => new Map()),
      opponent,
      () => ({ judged: 0, all: 0 }),
    )
  const sides: Judged[] = []
  for (const rivals of groupBy(pairs, ({ key }) => sourceOfKey(key)).values()) {
    for (const { key, system } of rivals) {
      for (const opponent of rivals) {
        if (opponent.system === system) continue
        if (opponent.key === key) {
          sides.push({ key, system, opponent, ballot: IDENTICAL, weight: 1 })
          continue
        }
        const [ballot, tally] = [
          ballots.get(comparisonKey(key, opponent.key)),
          progressOf(system, opponent.system),
        ]
        tally.all++
        if (!ballot) continue
        tally.judged++
        sides.push({ key, system, opponent, ballot: seenFrom(Number(key > opponent.key), ballot), weight: 1 })
      }
    }
  }
  for (const side of sides) {
    const { judged, all } = progressOf(side.system, side.opponent!.system)
    if (side.ballot === IDENTICAL && all > 0) side.weight = judged / all
  }
  return sides.filter(({ weight }) => weight > 0)
}

/** Keeps what is derived from each question's answers until they, the pairs or the questions change. */
export function keptByQuestion<Value>(make: (project: Project, declared: DeclaredQuestion) => Value) {
  const kept = cached(() => new Map<string, Value>(), logRevision, pairsRevision, questionsRevision)
  return (project: Project, declared: DeclaredQuestion) =>
    getOrCreate(kept(project), declared.kind, () => make(project, declared))
}

/** In order of the keys, so a source's are together. */
export const judgedPairs = keptByQuestion((project, declared): Judged[] => {
  const ballots = ballotsOf(project, declared.kind)
  if (ballots.size === 0) return []
  if (isComparison(declared)) return judgedSides(pairNames(project), ballots)
  const judged: Judged[] = []
  for (const { key, system } of pairNames(project)) {
    const ballot = ballots.get(key)
    if (ballot) judged.push({ key, system, ballot, weight: 1 })
  }
  return judged
})
