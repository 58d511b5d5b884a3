import { getOrCreate } from '../../collections'
import { type Answer, type Answers, ANY_FORM, fits } from './labels'

export interface Votes {
  yes: number
  no: number
}

/** The judged nouns of a group, counted for each form. */
export class Tally {
  readonly members = new Map<string, Answers>()
  private readonly votesByForm = new Map<string, Votes>()
  private withNoForm = 0

  votes(form: string): Votes {
    const { yes = 0, no = 0 } = this.votesByForm.get(form) ?? {}
    return { yes, no: no + this.withNoForm }
  }

  acceptedForms(): string[] {
    return [...this.votesByForm].filter(([, { yes }]) => yes > 0).map(([form]) => form)
  }

  /** Up to `limit` nouns that take the form, or that do not. */
  nouns(form: string, takes: boolean, limit: number): string[] {
    const wanted = Math.min(limit, this.votes(form)[takes ? 'yes' : 'no'])
    const found: string[] = []
    for (const [noun, answers] of this.members) {
      if (found.length === wanted) break
      if (fits(answers, form) === takes) found.push(noun)
    }
    return found
  }

  add(noun: string, answers: Answers): void {
    this.members.set(noun, answers)
    this.count(answers, 1)
  }

  remove(noun: string): void {
    const answers = this.members.get(noun)
    if (answers) this.count(answers, -1)
    this.members.delete(noun)
  }

  private count(answers: Answers, step: 1 | -1): void {
    const hasNoForm = answers.has(ANY_FORM)
    if (hasNoForm) this.withNoForm += step
    for (const [form, answer] of answers) {
      if (answer !== 'yes' && answer !== 'no') continue
      const votes = getOrCreate(this.votesByForm, form, () => ({ yes: 0, no: 0 }))
      votes[answer] += step
      // `withNoForm` has already counted this noun against every form.
      if (hasNoForm) votes.no -= step
    }
  }
}

/** One pattern's answers, tallied in the groups that each noun belongs to. */
export class PatternEvidence {
  private readonly answersByNoun = new Map<string, Answers>()
  private readonly tallies = new Map<string, Tally>()

  constructor(private readonly groupsOf: (noun: string) => readonly string[]) {}

  answersOn(noun: string): Answers | undefined {
    return this.answersByNoun.get(noun)
  }

  tally(group: string): Tally {
    return getOrCreate(this.tallies, group, () => new Tally())
  }

  replace(noun: string, answers: Answers): void {
    this.answersByNoun.set(noun, answers)
    for (const group of this.groupsOf(noun)) {
      const tally = this.tally(group)
      tally.remove(noun)
      // A noun that has no verb says nothing about the pattern.
      if (answers.get(ANY_FORM) !== 'no-verb') tally.add(noun, answers)
    }
  }

  update(noun: string, form: string, answer: Answer | null): void {
    const answers = new Map(this.answersOn(noun))
    if (answer === null) answers.delete(form)
    else answers.set(form, answer)
    this.replace(noun, answers)
  }
}
