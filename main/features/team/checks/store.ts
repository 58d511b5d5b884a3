// Check items as the supervisor's project keeps them, and what a merge brings of them.

import type { LogEvent } from '../../../core/log/events'
import { type ItemRef, refKey } from '../../../core/log/items'
import type { Project } from '../../../core/project'
import type { Card } from '../../../core/review/kinds'
import { allLists, type ListPlan } from '../../../core/review/lists'
import { groupBy } from '../../../engine/collections'
import type { Answer, ChainEvent } from '../../../engine/log/derive'

/** An item whose answer is known. `card` is for one that is not in the project. */
export interface KnownItem extends ItemRef, Answer {
  card?: Card
}

export interface Check extends ItemRef {
  list: string
  annotator: string
  /** Null for an item that only makes a check look like the rest. */
  verdict: string | null
  value: string | null
  /** It was added to the file as a check, so its answers are kept apart from the log. */
  isExtra: 0 | 1
  card: string | null
}

/** An answer on an extra item. */
export interface CheckEvent extends ItemRef, Pick<ChainEvent, 'id' | 'verdict' | 'value'> {
  list: string
  /** JSON. */
  supersedes: string
}

export const checkKey = (check: ItemRef & { list: string }) => `${check.list} ${refKey(check)}`

export const allChecks = (project: Project) =>
  project.all<Check>(
    'SELECT list, annotator, kind, key, verdict, value, is_extra AS isExtra, card FROM checks',
  )

export const allCheckEvents = (project: Project) =>
  project.all<CheckEvent>('SELECT id, list, kind, key, verdict, value, supersedes FROM check_events')

export const addChecks = (project: Project, checks: Iterable<Check>, events: Iterable<CheckEvent> = []) =>
  project.transaction(() => {
    for (const check of checks)
      project.run(
        `INSERT OR IGNORE INTO checks (list, annotator, kind, key, verdict, value, is_extra, card)
         VALUES (@list, @annotator, @kind, @key, @verdict, @value, @isExtra, @card)`,
        check,
      )
    for (const event of events)
      project.run(
        `INSERT OR IGNORE INTO check_events (id, list, kind, key, verdict, value, supersedes)
         VALUES (@id, @list, @kind, @key, @verdict, @value, @supersedes)`,
        event,
      )
  })

/** The project's checks and their answers, with those of the files that are being merged. */
export class MergedChecks {
  readonly checks: Map<string, Check>
  readonly events: Map<string, CheckEvent>
  private readonly before: { checks: number; events: number }

  constructor(private readonly project: Project) {
    this.checks = new Map(allChecks(project).map((check) => [checkKey(check), check]))
    this.events = new Map(allCheckEvents(project).map((event) => [event.id, event]))
    this.before = { checks: this.checks.size, events: this.events.size }
  }

  get addedAnswers(): number {
    return this.events.size - this.before.events
  }

  get isEmpty(): boolean {
    return this.checks.size === this.before.checks && this.addedAnswers === 0
  }

  /** Takes another copy's own checks, each of which `verify` may refuse, and tells which of its items are extra. */
  read(other: Project, verify: (row: Check | CheckEvent) => void) {
    for (const check of allChecks(other).filter((each) => !this.checks.has(checkKey(each)))) {
      verify(check)
      this.checks.set(checkKey(check), check)
    }
    for (const event of allCheckEvents(other).filter(({ id }) => !this.events.has(id))) {
      verify(event)
      this.events.set(event.id, event)
    }
    const extras = groupBy(
      [...this.checks.values()].filter(({ isExtra }) => isExtra),
      ({ key }) => key,
    )
    const held = new Set(other.setting('assignee') === undefined ? [] : allLists(other).map(({ id }) => id))
    return {
      /** Whether the item is in one of that copy's lists only as a check. */
      isExtraIn: (plan: Required<ListPlan>, { key }: ItemRef) =>
        extras
          .get(key)
          ?.some(({ list }) => (plan.purpose === 'assignment' ? list === plan.id : held.has(list))) ?? false,
      /** Keeps an event apart from the log if it answers an extra item, and says whether it did. */
      takes: ({ kind, key }: ItemRef, { id, queue, verdict, value, supersedes }: LogEvent): boolean => {
        // In their own file someone may also answer from a table, or import their answers.
        const check = extras
          .get(key)
          ?.find(({ list }) => (queue?.startsWith('list:') ? queue === `list:${list}` : held.has(list)))
        if (check)
          this.events.set(id, {
            id,
            list: check.list,
            kind,
            key,
            verdict,
            value,
            supersedes: JSON.stringify(supersedes),
          })
        return check !== undefined
      },
    }
  }

  save(): void {
    if (!this.isEmpty) addChecks(this.project, this.checks.values(), this.events.values())
  }
}
