// Who the names in the log stand for. An event keeps the name it was given under, so every change can be taken back.
import { compareText } from '../../engine/collections'
import { cached, type Project } from '../project'

export const ROSTER_ACTIONS = ['rename', 'join', 'separate', 'set-aside', 'bring-back', 'withdraw'] as const

export interface RosterChange {
  id: string
  number: number
  action: (typeof ROSTER_ACTIONS)[number]
  /** A name or, to withdraw, an assignment's id. */
  subject: string
  /** The new name, or the person joined. */
  target: string | null
}

/** What a set of changes comes to, whichever order they arrived in. */
export class Roster {
  /** Each name that is no longer in use, with its person's present one. */
  readonly formerNames = new Map<string, string>()
  readonly setAside = new Set<string>()
  readonly withdrawn = new Set<string>()

  constructor(readonly changes: readonly RosterChange[]) {
    const ordered = changes.toSorted((a, b) => a.number - b.number || compareText(a.id, b.id))
    for (const { action, subject, target } of ordered) {
      const person = this.personOf(subject)
      if (action === 'withdraw') this.withdrawn.add(subject)
      else if (action === 'set-aside') this.setAside.add(person)
      else if (action === 'bring-back') this.setAside.delete(person)
      else if (action === 'separate') this.formerNames.delete(subject)
      else {
        // Someone may go back to a former name of their own.
        const next = this.personOf(target!) === person ? target! : this.personOf(target!)
        for (const name of this.namesOf(person)) this.formerNames.set(name, next)
        this.formerNames.delete(next)
        if (this.setAside.delete(person)) this.setAside.add(next)
      }
    }
  }

  personOf(name: string): string {
    return this.formerNames.get(name) ?? name
  }

  /** The present name first. */
  namesOf(person: string): string[] {
    return [person, ...[...this.formerNames.keys()].filter((name) => this.personOf(name) === person)]
  }

  counts(name: string): boolean {
    return !this.setAside.has(this.personOf(name))
  }
}

export const rosterOf = cached(
  (project) => new Roster(project.all('SELECT id, number, action, subject, target FROM roster_changes')),
  (project) => project.value('SELECT id FROM roster_changes ORDER BY seq DESC LIMIT 1'),
)

/** The present name of whoever has, or once had, this one. */
export const personNamed = (project: Project, name: string) => rosterOf(project).personOf(name)
