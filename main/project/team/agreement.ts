import { compareText, getOrCreate, groupBy } from '../../engine/collections'
import { categoryOf, settledVotes, UNSURE, type Vote } from '../../engine/log/derive'
import { agreementByPair, agreementOf, type Rating } from '../../engine/metrics/agreement'
import type { Project } from '../project'
import { inScope, type Scope, scopeParameters } from './scope'
import { withUnits } from './units'

/** With more annotators than this, pairs are those among the most active. */
const PAIRED_ANNOTATORS = 20

export interface VotedItem {
  key: string
  group: string
  ratings: Rating[]
}

/** One way in which people voted, shared by all the items on which they did. */
interface Ballot {
  /** Without conflicts, which count as no answer. */
  votes: Vote[]
  /** Without unsure answers either. */
  ratings: Rating[]
  items: number
}

function ballotOf(all: readonly Vote[]): Ballot {
  const votes = settledVotes(all)
  const ratings = votes
    .filter(([, verdict]) => verdict !== UNSURE)
    .map(([rater, verdict, value]) => ({ rater, category: categoryOf({ verdict, value }) }))
  return { votes, ratings, items: 0 }
}

/** `voted` holds the items that two or more people rated, in key order. */
function readVotes(project: Project, scope: Scope) {
  const ballots = new Map<string, Ballot>()
  const voted: VotedItem[] = []
  const rows = project.all<{ key: string; group: string; votes: string }>(
    `SELECT key, grp AS "group", votes FROM items i WHERE ${inScope(scope)} AND +votes NOTNULL ORDER BY key`,
    scopeParameters(project, scope),
  )
  for (const { key, group, votes } of rows) {
    const ballot = getOrCreate(ballots, votes, () => ballotOf(JSON.parse(votes) as Vote[]))
    ballot.items++
    if (ballot.ratings.length > 1) voted.push({ key, group, ratings: ballot.ratings })
  }
  return { voted, ballots: [...ballots.values()] }
}

/** The median time that someone's current answers took, of those given on screen. */
const medianSeconds = (project: Project, scope: Scope, annotator: string) =>
  project.value<number | null>(
    `SELECT median(elapsed_ms) / 1000.0 FROM answers
     WHERE kind = @kind AND annotator = @annotator AND elapsed_ms NOTNULL AND NOT adjudicates AND NOT conflict
       AND (@list ISNULL OR item IN (SELECT item FROM list_items WHERE list = @list))`,
    { ...scopeParameters(project, scope), annotator },
  ) ?? null

function annotatorFigures(project: Project, scope: Scope, ballots: readonly Ballot[]) {
  const counts = new Map<string, { answers: number; unsure: number }>()
  for (const { votes, items } of ballots) {
    for (const [annotator, verdict] of votes) {
      const own = getOrCreate(counts, annotator, () => ({ answers: 0, unsure: 0 }))
      own.answers += items
      if (verdict === UNSURE) own.unsure += items
    }
  }
  return [...counts]
    .map(([annotator, own]) => ({
      annotator,
      ...own,
      medianSeconds: medianSeconds(project, scope, annotator),
    }))
    .sort((a, b) => compareText(a.annotator, b.annotator))
}

export const overallAgreement = (project: Project, scope: Scope) =>
  agreementOf(withUnits(scope.kind, readVotes(project, scope).voted))

/** Overall, by pair, and by pattern or word with the largest first. */
export function agreementAmong(
  kind: string,
  voted: readonly VotedItem[],
  annotators: { annotator: string; answers: number }[],
) {
  const items = withUnits(kind, voted)
  const active = annotators.toSorted((a, b) => b.answers - a.answers).slice(0, PAIRED_ANNOTATORS)
  return {
    overall: agreementOf(items),
    pairs: agreementByPair(
      items,
      active.map(({ annotator }) => annotator),
    ),
    groups: [...groupBy(voted, ({ group }) => group)]
      .map(([group, members]) => ({ group, ...agreementOf(withUnits(kind, members)) }))
      .filter((group) => group.items > 0)
      .sort((a, b) => b.items - a.items),
  }
}

export function agreementReport(project: Project, scope: Scope) {
  const { voted, ballots } = readVotes(project, scope)
  const annotators = annotatorFigures(project, scope, ballots)
  return { ...agreementAmong(scope.kind, voted, annotators), annotators }
}
