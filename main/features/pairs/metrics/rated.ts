// What the raters made of each pair, as one number that a score can be held against.
import type { Project } from '../../../core/project'
import type { DeclaredQuestion } from '../../../core/questions/history'
import { NONE, type Question, verdictIn } from '../../../core/review/question'
import type { Vote } from '../../../engine/log/derive'
import { UserError } from '../../../engine/user-error'
import { listSome } from '../../../formats/table/columns'
import { ballotsOf, meanAnswer } from '../results/judged'

/** The answer that counts as good, and on a scale the lowest that does: by default the first above the middle. */
export function goodAnswer(question: Question, typed?: string): string {
  const { type, choices } = question
  if (type === 'choices' || type === 'text') return NONE
  if (typed === undefined) return choices[type === 'scale' ? Math.ceil(choices.length / 2) : 0]!.verdict
  const [good, verdicts] = [verdictIn(question, { verdict: typed })!, choices.map(({ verdict }) => verdict)]
  if (verdicts.includes(good)) return good
  throw new UserError(
    `good cannot be "${typed}" (use one of ${listSome(verdicts)})`,
    `good に ${typed} は使えません（使える値: ${listSome(verdicts)}）`,
  )
}

/** By key: the mean answer on a scale, and otherwise the share of answers that are `good`. A tie in a preference counts half. */
export function ratingsOn(
  project: Project,
  { kind, question }: DeclaredQuestion,
  good = goodAnswer(question),
) {
  const numberOf = ([, verdict]: Vote) => {
    if (question.type === 'scale') return Number(verdict)
    return question.type === 'preference' && verdict === 'tie' ? 0.5 : Number(verdict === good)
  }
  return new Map(Array.from(ballotsOf(project, kind), ([key, ballot]) => [key, meanAnswer(ballot, numberOf)]))
}

/** With those on which everyone was unsure, which have no rating. */
export const judgedKeys = (project: Project, { kind }: DeclaredQuestion) =>
  new Set(
    project
      .all<{ key: string }>('SELECT key FROM items WHERE kind = ? AND votes NOTNULL', kind)
      .map(({ key }) => key),
  )
