import { type Basis, settledVotes, type Vote } from '../../engine/log/derive'
import type { Project } from '../project'
import { type Item, logRevision } from './items'

/** An item as it stands after its latest event. The verdict is null where it has no label now. */
export interface ChangedItem extends Item {
  id: number
  verdict: string | null
  value: string | null
  basis: Basis | null
  /** JSON; see `votesOn`. */
  votes: string | null
}

/** The answers on it that count: not rulings, and not those of someone who gave two. */
export const votesOn = ({ votes }: ChangedItem) =>
  votes === null ? [] : settledVotes(JSON.parse(votes) as Vote[])

export const isAnsweredBy = (item: ChangedItem, annotator: string) =>
  votesOn(item).some(([name]) => name === annotator)

/** A place in the log. Whatever is derived from answers keeps one, and so reads only what has changed. */
export class Follower {
  private readonly sql: string

  /** Without `kinds` it follows them all. By default it starts before the first event. */
  constructor(
    project: Project,
    kinds: readonly string[] = project.catalog.kinds.map(({ name }) => name),
    private seen = 0,
  ) {
    this.sql = `SELECT id, kind, key, grp AS "group", verdict, value, basis, votes FROM items INDEXED BY items_by_change
      WHERE kind IN ('${kinds.join("', '")}') AND changed > ? LIMIT ?`
  }

  /** The items changed since the last call, each kind's oldest first. */
  changes(project: Project): ChangedItem[]
  /** If there are more than `limit` it stays where it is and gives undefined, as starting afresh is then quicker. */
  changes(project: Project, limit: number): ChangedItem[] | undefined
  changes(project: Project, limit = Infinity) {
    const now = logRevision(project)
    if (now === this.seen) return []
    const items = project.all<ChangedItem>(this.sql, this.seen, limit === Infinity ? -1 : limit + 1)
    if (items.length > limit) return undefined
    this.seen = now
    return items
  }
}
