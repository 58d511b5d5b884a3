import { type Basis, settledVotes, UNSURE, type Vote } from '../../engine/log/derive'
import type { Project } from '../project'
import { kindsOf } from '../review/kinds'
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

export const DISPUTED = 'disputed'

/** Its verdict or, where it was answered and has none, `unsure` or `disputed`. Null if no answer on it stands. */
export function standingVerdict(item: ChangedItem): string | null {
  if (item.verdict !== null || item.votes === null) return item.verdict
  const votes = votesOn(item)
  return votes.length > 0 && votes.every(([, verdict]) => verdict === UNSURE) ? UNSURE : DISPUTED
}

const CHANGED_ITEMS = `SELECT i.id, kind, i.key, grp AS "group", verdict, i.value, basis, votes
  FROM json_each(?) followed CROSS JOIN items i INDEXED BY items_by_change
  WHERE kind = followed.value AND changed > ? LIMIT ?`

/** A place in the log. Whatever is derived from answers keeps one, and so reads only what has changed. */
export class Follower {
  private readonly kinds: string

  /** Without `kinds` it follows them all. By default it starts before the first event. */
  constructor(
    project: Project,
    kinds: readonly string[] = kindsOf(project).map(({ name }) => name),
    private seen = 0,
  ) {
    this.kinds = JSON.stringify(kinds)
  }

  /** The items changed since the last call, each kind's oldest first. */
  changes(project: Project): ChangedItem[]
  /** If there are more than `limit` it stays where it is and gives undefined, as starting afresh is then quicker. */
  changes(project: Project, limit: number): ChangedItem[] | undefined
  changes(project: Project, limit = Infinity) {
    const now = logRevision(project)
    if (now === this.seen) return []
    const items = project.all<ChangedItem>(
      CHANGED_ITEMS,
      this.kinds,
      this.seen,
      limit === Infinity ? -1 : limit + 1,
    )
    if (items.length > limit) return undefined
    this.seen = now
    return items
  }
}
