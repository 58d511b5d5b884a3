// What a merge would do to the answers, worked out without writing.
import { hasAnswered } from '../../../core/log/answers'
import { countedAnswers, eventsOf } from '../../../core/log/events'
import { findItem, refKey } from '../../../core/log/items'
import type { Project } from '../../../core/project'
import { answeredInList } from '../../../core/review/list-queue'
import { allLists } from '../../../core/review/lists'
import { compareText, getOrCreate, groupBy } from '../../../engine/collections'
import { categoryOf, type ChainEvent, labelOf, type StandingAnswer } from '../../../engine/log/derive'
import { assignmentsAmong } from '../assign/assignments'
import { answersBy, checkReport } from '../checks/report'
import type { Incoming } from './incoming'

type Change = 'added' | 'changed' | 'withdrawn' | 'conflicts'
type Answers = StandingAnswer<ChainEvent>[]

function changeBetween(before: Answers, after: Answers): Change | undefined {
  const textOf = (answers: Answers) => JSON.stringify(answers.map(({ event }) => categoryOf(event)).sort())
  if (textOf(before) === textOf(after)) return undefined
  if (after.length === 0) return 'withdrawn'
  if (after.length > 1) return 'conflicts'
  return before.length === 0 ? 'added' : 'changed'
}

const givenBy = (answers: Answers, annotator: string, adjudicates = false) =>
  answers.filter(({ event }) => event.annotator === annotator && event.adjudicates === adjudicates)

function progressAfter(project: Project, incoming: Incoming, standing: Map<string, Answers>) {
  const plans = [...allLists(project), ...[...incoming.lists.values()].map(({ plan }) => plan)]
  const distinct = new Map(plans.map((plan) => [plan.id, plan]))
  return assignmentsAmong([...distinct.values()], incoming.roster).map((assignment) => {
    const { id, annotator } = assignment
    const arriving = Array.from(incoming.lists.get(id)?.items.values() ?? [], (item) => ({
      ...item,
      isAnswered: !standing.has(refKey(item)) && hasAnswered(project, annotator, item),
    }))
    const items = [...answeredInList(project, id, annotator), ...arriving]
    const done = items.filter((item) => {
      const answers = standing.get(refKey(item))
      return answers ? givenBy(answers, annotator).length === 1 : item.isAnswered
    }).length
    return { ...assignment, total: items.length, done, owed: items.length - done }
  })
}

export function effectsOf(project: Project, incoming: Incoming) {
  const byAnnotator = new Map<string, { annotator: string } & Record<Change, number>>()
  const standing = new Map<string, Answers>()
  const { roster } = incoming
  const setAside = new Set<string>()
  let labelsChanged = 0
  for (const [key, { item, events }] of incoming.events) {
    if (incoming.kindOf(item.kind).isEntailed) continue
    const earlier = eventsOf(project, findItem(project, item))
    const [before, after] = [countedAnswers(roster, earlier), countedAnswers(roster, [...earlier, ...events])]
    standing.set(key, after)
    const [was, is] = [labelOf(before), labelOf(after)]
    // A scale's label is its average, which every new rating moves.
    if (
      was &&
      incoming.kindOf(item.kind).question.type !== 'scale' &&
      categoryOf(was) !== (is && categoryOf(is))
    )
      labelsChanged++
    for (const [event] of groupBy(
      events,
      (each) => `${each.adjudicates} ${roster.personOf(each.annotator)}`,
    ).values()) {
      const [annotator, { adjudicates }] = [roster.personOf(event!.annotator), event!]
      if (!roster.counts(annotator)) setAside.add(annotator)
      const change = changeBetween(
        givenBy(before, annotator, adjudicates),
        givenBy(after, annotator, adjudicates),
      )
      if (!change) continue
      const none = { annotator, added: 0, changed: 0, withdrawn: 0, conflicts: 0 }
      getOrCreate(byAnnotator, annotator, () => none)[change]++
    }
  }
  return {
    annotators: [...byAnnotator.values()].sort((a, b) => compareText(a.annotator, b.annotator)),
    /** Those of the files' annotators whose answers are kept and not counted. */
    setAside: [...setAside],
    /** Items that had a label and would get another, or none. */
    labelsChanged,
    assignments: progressAfter(project, incoming, standing),
    checks: checkReport({
      checks: incoming.checks.checks.values(),
      events: incoming.checks.events.values(),
      roster,
      kindOf: incoming.kindOf,
      answersOf(annotator, item) {
        const answers = standing.get(refKey(item))
        return answers
          ? givenBy(answers, annotator).map(({ event }) => event)
          : answersBy(project, annotator, item)
      },
    }),
  }
}
