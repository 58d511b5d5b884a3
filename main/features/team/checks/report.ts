// How each annotator did on their check items.

import { answersOn } from '../../../core/log/answers'
import type { ItemRef } from '../../../core/log/items'
import { type Roster, rosterOf } from '../../../core/log/roster'
import type { Project } from '../../../core/project'
import { type ItemKind, kindNamed } from '../../../core/review/kinds'
import { compareText, groupBy, mean } from '../../../engine/collections'
import { type Answer, standingAnswers, UNSURE } from '../../../engine/log/derive'
import { wilsonInterval } from '../../../engine/metrics/systems'
import { matchesKnown } from '../levels'
import { allCheckEvents, allChecks, type Check, type CheckEvent, checkKey } from './store'

/** What the report is made from: the project as it is, or as a merge would leave it. */
export interface CheckState {
  checks: Iterable<Check>
  events: Iterable<CheckEvent>
  roster: Roster
  kindOf: (name: string) => ItemKind
  /** Someone's answers in the log. */
  answersOf: (annotator: string, item: ItemRef) => Answer[]
}

export const answersBy = (project: Project, annotator: string, item: ItemRef): Answer[] =>
  answersOn(project, item).filter((answer) => answer.annotator === annotator && !answer.adjudicates)

/** A row for each annotator and question. Unsure, and an answer in conflict, are no answer. */
export function checkReport({ checks, events, roster, kindOf, answersOf }: CheckState) {
  const apart = groupBy(events, checkKey)
  const answersApart = (check: Check) =>
    standingAnswers(
      (apart.get(checkKey(check)) ?? []).map((event) => ({
        ...event,
        annotator: '',
        adjudicates: false,
        supersedes: JSON.parse(event.supersedes) as string[],
      })),
    ).map(({ event }) => event)
  const marked = [...checks].flatMap((check) => {
    const { verdict, value, kind, list, isExtra } = check
    if (verdict === null) return []
    const annotator = roster.personOf(check.annotator)
    const [only, another] = isExtra ? answersApart(check) : answersOf(annotator, check)
    const answer = another || only?.verdict === UNSURE ? undefined : only
    return answer || !roster.withdrawn.has(list)
      ? [{ annotator, kind, known: { verdict, value }, answer }]
      : []
  })
  return [...groupBy(marked, ({ annotator, kind }) => `${annotator}\0${kind}`)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, own]) => {
      const { annotator, kind } = own[0]!
      const { title, question } = kindOf(kind)
      const answered = own.flatMap(({ known, answer }) => (answer ? [{ known, answer }] : []))
      const right = answered.filter(({ known, answer }) => matchesKnown(question, answer, known)).length
      const errors =
        question.type === 'scale'
          ? answered.map(({ known, answer }) => Number(answer.verdict) - Number(known.verdict))
          : []
      return {
        annotator,
        title,
        checks: own.length,
        answered: answered.length,
        right,
        share: answered.length > 0 ? right / answered.length : null,
        interval: answered.length > 0 ? wilsonInterval(right, answered.length) : null,
        /** On a scale: the mean distance from the known answer, and the mean signed one, in points. */
        offBy: errors.length > 0 ? mean(errors.map(Math.abs)) : null,
        bias: errors.length > 0 ? mean(errors) : null,
      }
    })
}

export type CheckRow = ReturnType<typeof checkReport>[number]

export const checkReportOf = (project: Project) =>
  checkReport({
    checks: allChecks(project),
    events: allCheckEvents(project),
    roster: rosterOf(project),
    kindOf: (name) => kindNamed(project, name),
    answersOf: (annotator, item) => answersBy(project, annotator, item),
  })

/** As a command prints them. */
export const flatCheckRows = (rows: CheckRow[]) =>
  rows.map(({ annotator, title, interval, offBy, bias, ...counts }) => ({
    annotator,
    question: title.en,
    ...counts,
    low: interval?.low ?? null,
    high: interval?.high ?? null,
    offBy,
    bias,
  }))
