import { compareText, getOrCreate, groupBy } from '../../engine/collections'
import { UNSURE } from '../../engine/log/derive'
import { agreementByPair, agreementOf, type Rating } from '../../engine/metrics/agreement'
import { logVersion } from '../log/items'
import { cached, type Project } from '../project'
import { listsVersion } from '../review/lists'
import { type Scope, scopeParameters } from './scope'
import { unitAmong } from './units'
import { type Ballot, votesIn } from './votes'

/** With more annotators than this, pairs are those among the most active. */
const PAIRED_ANNOTATORS = 20

export interface VotedItem {
  key: string
  group: string
  ratings: Rating[]
}

const ratedByTwo = (items: readonly VotedItem[]) => items.filter(({ ratings }) => ratings.length > 1)

function withUnits(kind: string, items: readonly VotedItem[]) {
  const unitOf = unitAmong(kind, items)
  return items.map((item) => ({ unit: unitOf(item), ratings: item.ratings }))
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
  for (const [votes, { length: items }] of groupBy(ballots, (ballot) => ballot.votes)) {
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
  agreementOf(withUnits(scope.kind, ratedByTwo(votesIn(project, scope))))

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

function makeReport(project: Project, scope: Scope) {
  const items = votesIn(project, scope)
  const annotators = annotatorFigures(project, scope, items)
  return { ...agreementAmong(scope.kind, ratedByTwo(items), annotators), annotators }
}

const reports = cached(
  () => new Map<string, ReturnType<typeof makeReport>>(),
  (project) => `${logVersion(project)} ${listsVersion(project)}`,
)

export const agreementReport = (project: Project, scope: Scope) =>
  getOrCreate(reports(project), JSON.stringify(scopeParameters(project, scope)), () =>
    makeReport(project, scope),
  )
