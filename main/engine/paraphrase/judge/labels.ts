import type { ParaphraseItem } from '../items'

/** The `form` of a label that is about the whole candidate. */
export const ANY_FORM = ''

/** An answer on one form, or the reason why a candidate has no form at all. */
export type Answer = 'yes' | 'no' | 'unsure' | 'no-form' | 'no-verb'

/** What the project holds of an item. A null answer withdraws an earlier one. */
export interface Label extends ParaphraseItem {
  answer: Answer | null
}

/** One candidate's answers by form. */
export type Answers = ReadonlyMap<string, Answer>

/** Whether the form fits, as far as the answers say. An answer on the form outweighs "no form fits". */
export function fits(answers: Answers | undefined, form: string): boolean | undefined {
  const answer = answers?.get(form)
  if (answer === 'yes' || answer === 'no') return answer === 'yes'
  return answers?.has(ANY_FORM) ? false : undefined
}

/** Whether there is no need to ask, which is also so after "unsure". */
export const isAsked = (answers: Answers | undefined, form: string) =>
  answers !== undefined && (answers.has(form) || answers.has(ANY_FORM))

/** The divergence of verbs that have nothing in common. */
const UNRELATED = 1

/** How far apart two verbs' uses are, up to UNRELATED; undefined if either is unknown. */
export type VerbDivergence = (a: string, b: string) => number | undefined

/** The thing whose verb is least divergent from `verb`; undefined if none has anything in common with it. */
export function nearest<Thing>(
  verb: string,
  things: Iterable<Thing>,
  verbOf: (thing: Thing) => string,
  divergence: VerbDivergence,
): Thing | undefined {
  let [best, least] = [undefined as Thing | undefined, UNRELATED]
  for (const thing of things) {
    const distance = divergence(verb, verbOf(thing)) ?? UNRELATED
    if (distance < least) [best, least] = [thing, distance]
  }
  return best
}
