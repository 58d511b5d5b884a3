import { countAnswered, logRevision } from '../../core/log/items'
import { cached, type Project } from '../../core/project'
import { type ItemKind, kindNamed } from '../../core/review/kinds'
import { listsRevision } from '../../core/review/lists'
import type { Question } from '../../core/review/question'
import { inScope, type Scope, scopeParameters } from '../../core/review/scope'
import { compareText, getOrCreate, groupBy } from '../../engine/collections'
import { type Answer, settledVotes, UNSURE, type Vote } from '../../engine/log/derive'
import { agreementByPair, agreementOf, type RatedItem, type Rating } from '../../engine/metrics/agreement'
import { comparedPart, describeLevel, matchesKnown, measurementOf } from './levels'

/** With fewer words than this, resampling words could never show a difference. */
const ENOUGH_GROUPS = 10

/** Items are resampled with their kind's unit or, where that is the item alone and words are many, with their word. */
export function isResampledByGroup(
  { unitOf }: ItemKind,
  items: readonly { key: string; group: string }[],
): boolean {
  return (
    items.every(({ key }) => unitOf(key) === key) &&
    new Set(items.map(({ group }) => group)).size >= ENOUGH_GROUPS
  )
}

/** The items of one pattern or word on which people voted alike. */
export interface Ballot {
  group: string
  keys: string[]
  /** Without conflicts, which count as no answer. */
  votes: Vote[]
  /** Without unsure answers either. */
  ratings: Rating[]
}

export function counting(question: Question, all: readonly Vote[]) {
  const votes = settledVotes(all)
  const ratings = votes
    .filter(([, verdict]) => verdict !== UNSURE)
    .map(([rater, verdict, value]) => ({ rater, category: comparedPart(question, { verdict, value }) }))
  return { votes, ratings }
}

/** Of the items in scope that have an answer. */
export function ballotsIn(project: Project, scope: Scope): Ballot[] {
  const rows = project.all<{ group: string; json: string; keys: string }>(
    `SELECT grp AS "group", votes AS json, json_group_array(key) AS keys FROM items i
     WHERE ${inScope(scope)} AND votes NOTNULL GROUP BY grp, votes`,
    scopeParameters(project, scope),
  )
  const { question } = kindNamed(project, scope.kind)
  const known = new Map<string, ReturnType<typeof counting>>()
  return rows.map(({ group, json, keys }) => {
    const { votes, ratings } = getOrCreate(known, json, () => counting(question, JSON.parse(json) as Vote[]))
    return { group, keys: JSON.parse(keys) as string[], votes, ratings }
  })
}

/** With more annotators than this, pairs are those among the most active. */
const PAIRED_ANNOTATORS = 20

type Rated = Pick<Ballot, 'group' | 'keys' | 'ratings'>

/** The items with two ratings or more, in order of their units, so that every copy gets the same intervals. */
function ratedItems({ unitOf }: ItemKind, ballots: readonly Rated[]) {
  const units = new Map<string, { unit: string; key: string; group: string; ratings: Rating[] }[]>()
  for (const { group, keys, ratings } of ballots.filter((ballot) => ballot.ratings.length > 1)) {
    for (const key of keys) {
      const unit = unitOf(key)
      const members = getOrCreate(units, unit, () => [])
      // One string for the whole unit is hashed only once.
      members.push({ unit: members[0]?.unit ?? unit, key, group, ratings })
    }
  }
  return [...units.keys()].sort(compareText).flatMap((unit) => units.get(unit)!)
}

const acrossGroups = (kind: ItemKind, items: ReturnType<typeof ratedItems>) =>
  isResampledByGroup(kind, items) ? items.map(({ group, ratings }) => ({ unit: group, ratings })) : items

/** The median time that someone's current answers took, of those given on screen. */
const medianSeconds = (project: Project, scope: Scope, annotator: string) =>
  project.value<number | null>(
    `SELECT median(elapsed_ms) / 1000.0 FROM answers
     WHERE kind = @kind AND annotator = @annotator AND elapsed_ms NOTNULL AND NOT adjudicates AND NOT conflict
       AND (@list ISNULL OR item IN (SELECT item FROM list_items WHERE list = @list))`,
    { ...scopeParameters(project, scope), annotator },
  ) ?? null

/** In order of name. `right` counts the answers that match the ballot's `gold`. */
export function countByAnnotator(question: Question, ballots: readonly (Ballot & { gold?: Answer })[]) {
  const counts = new Map<string, { annotator: string; answers: number; unsure: number; right: number }>()
  for (const { votes, keys, gold } of ballots) {
    for (const [annotator, verdict, value] of votes) {
      const own = getOrCreate(counts, annotator, () => ({ annotator, answers: 0, unsure: 0, right: 0 }))
      own.answers += keys.length
      if (verdict === UNSURE) own.unsure += keys.length
      if (gold && matchesKnown(question, { verdict, value }, gold)) own.right += keys.length
    }
  }
  return [...counts.values()].sort((a, b) => compareText(a.annotator, b.annotator))
}

/** At the level of the kind's question. */
export function overallAgreement(project: Project, scope: Scope) {
  const kind = kindNamed(project, scope.kind)
  return agreementOf(
    acrossGroups(kind, ratedItems(kind, ballotsIn(project, scope))),
    measurementOf(kind.question),
  )
}

/** Up to this many items, the home screen has time for an interval. */
const ITEMS_FOR_AN_INTERVAL = 20_000

/** `overallAgreement`, less its intervals where the items are so many that those would be narrow and slow. */
export function quickAgreement(project: Project, kind: string) {
  if (countAnswered(project, kind) <= ITEMS_FOR_AN_INTERVAL) return overallAgreement(project, { kind })
  const { question } = kindNamed(project, kind)
  const known = new Map<string, RatedItem>()
  const rated: RatedItem[] = []
  for (const { votes, count } of project.all<{ votes: string; count: number }>(
    `SELECT votes, count(*) AS count FROM items WHERE kind = ? AND votes NOTNULL AND instr(votes, '],[') GROUP BY grp, votes`,
    kind,
  )) {
    // All are of one unit, which leaves nothing to resample.
    const item = getOrCreate(known, votes, () => ({
      unit: '',
      ratings: counting(question, JSON.parse(votes) as Vote[]).ratings,
    }))
    for (let copy = 0; copy < count; copy++) rated.push(item)
  }
  return agreementOf(rated, measurementOf(question))
}

/** By option where several can be chosen, or else by pattern or word with the largest first. */
function byGroup({ question }: ItemKind, rated: ReturnType<typeof ratedItems>) {
  const measurement = measurementOf(question)
  if (measurement.level === 'per-option')
    return measurement.options.map((group) => ({
      group,
      ...agreementOf(rated, { ...measurement, options: [group] }),
    }))
  return [...groupBy(rated, ({ group }) => group)]
    .map(([group, members]) => ({ group, ...agreementOf(members, measurement) }))
    .sort((a, b) => b.items - a.items)
}

export function agreementByGroup(project: Project, scope: Scope) {
  const kind = kindNamed(project, scope.kind)
  return byGroup(kind, ratedItems(kind, ballotsIn(project, scope)))
}

/** Overall, by pair, and by pattern or word. */
export function agreementAmong(
  kind: ItemKind,
  ballots: readonly Rated[],
  annotators: { annotator: string; answers: number }[],
) {
  const rated = ratedItems(kind, ballots)
  const items = acrossGroups(kind, rated)
  const active = annotators.toSorted((a, b) => b.answers - a.answers).slice(0, PAIRED_ANNOTATORS)
  const measurement = measurementOf(kind.question)
  const overall = agreementOf(items, measurement)
  const isGrouped = measurement.level === 'per-option' || rated.some(({ group }) => group !== '')
  return {
    overall,
    shown: describeLevel(overall),
    pairs: agreementByPair(
      items,
      active.map(({ annotator }) => annotator),
      measurement,
    ),
    groups: isGrouped ? byGroup(kind, rated) : [],
  }
}

function makeReport(project: Project, scope: Scope) {
  const ballots = ballotsIn(project, scope)
  const kind = kindNamed(project, scope.kind)
  const annotators = countByAnnotator(kind.question, ballots).map(({ right: _right, ...own }) => ({
    ...own,
    medianSeconds: medianSeconds(project, scope, own.annotator),
  }))
  return { ...agreementAmong(kind, ballots, annotators), annotators }
}

const reports = cached(() => new Map<string, ReturnType<typeof makeReport>>(), logRevision, listsRevision)

export const agreementReport = (project: Project, scope: Scope) =>
  getOrCreate(reports(project), JSON.stringify(scopeParameters(project, scope)), () =>
    makeReport(project, scope),
  )
