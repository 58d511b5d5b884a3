import { compareText } from '../../engine/collections'
import { categoryOf, type Decision } from '../../engine/log/derive'
import { UserError } from '../../engine/user-error'
import { learnQueue } from '../../features/light-verbs/learn-queue'
import { rowsQueue } from '../../features/ranking/rows'
import { disputesQueue } from '../../features/team/disputes'
import { labellingQueue, suspectsQueue } from '../../features/training/queues'
import { answersOn, hasAnswered } from '../log/answers'
import { ensureItem, type ItemRef, refKey } from '../log/items'
import { type Author, canUndo, type Judgment, recordJudgments, undoLastAction } from '../log/record'
import { cached, type Project } from '../project'
import { afterReply, inHaste } from './haste'
import { type Card, cardOf, itemOf, kindNamed, type Queue, type QueueSource } from './kinds'
import { listQueue } from './list-queue'

const SOURCES: QueueSource[] = [
  listQueue,
  learnQueue,
  suspectsQueue,
  labellingQueue,
  rowsQueue,
  disputesQueue,
]
const TRAIL_LENGTH = 200
/** The item on show, and the two that most likely follow it. */
const CARDS_PREPARED = 3

export type Remark = Decision & { comment: string | null }

/** An item as one annotator sees it. */
export interface ShownItem<Content = unknown, Hint = unknown> extends ItemRef {
  content: Content
  hint: Hint | null
  /** Their own current answer; more than one is a conflict between copies, which answering again settles. */
  own: Remark[]
  /** When adjudicating: everyone's answers, without names. */
  votes: Remark[]
}

export interface Reply extends ItemRef {
  verdict: string | null
  value?: string | null
  comment?: string | null
}

export function openQueue(project: Project, id: string): Queue {
  const name = id.split(':', 1)[0]!
  const source = SOURCES.find((each) => each.name === name)
  if (!source) throw new UserError(`there is no queue called ${name}`, `${name} というキューはありません`)
  return source.open(project, id.slice(name.length + 1))
}

/** So that an answer records the item as it was shown, whatever has been imported since. */
const lastShown = cached((): { item?: string; card?: Card } => ({}))

/** One annotator at one queue. It holds no state: the place in the queue follows from the log. */
export class Review {
  private readonly queue: Queue
  private readonly author: Required<Author>

  constructor(
    private readonly project: Project,
    annotator: string,
    queueId: string,
    private readonly isJobRunning = false,
  ) {
    this.queue = openQueue(project, queueId)
    this.author = { annotator, queue: queueId, adjudicates: this.queue.adjudicates ?? false }
  }

  /** The queue's state, showing the given item or else the next. `item` is null when none is left. */
  view(wanted?: ItemRef) {
    const skipped = this.skipped()
    const [ref] = wanted ? [wanted] : this.unanswered(skipped)
    return {
      item: ref ? this.show(ref) : null,
      ...this.queue.progress(this.author.annotator),
      skipped: skipped.size,
      canUndo: canUndo(this.project, this.author),
    }
  }

  /** Does what a key asked for, then views the item that `act` returns or else the next, all in haste. */
  step(act: () => ItemRef | undefined) {
    const view = inHaste(this.project, () => this.view(act()))
    afterReply(this.project, () => this.prepare(), this.isJobRunning)
    // What was put off may hold more items.
    return view.item ? view : this.view()
  }

  /** Orders the queue and makes its first cards ahead of time, so that they are quick to make again. */
  prepare(): void {
    let made = 0
    for (const ref of this.unanswered(this.skipped())) {
      cardOf(this.project, ref)
      if (++made === CARDS_PREPARED) break
    }
  }

  /** The items last answered here, oldest first, so that going back works after a restart. */
  trail(): ItemRef[] {
    const recent = this.project.all<ItemRef>(
      `SELECT i.kind, i.key FROM events e JOIN items i ON i.id = e.item
       WHERE e.annotator = ? AND e.queue = ? AND e.id = e.batch AND e.elapsed_ms NOTNULL AND e.undoes ISNULL
         AND EXISTS (SELECT 1 FROM answers a WHERE a.item = e.item AND a.annotator = e.annotator)
       ORDER BY e.seq DESC LIMIT ${TRAIL_LENGTH}`,
      [this.author.annotator, this.author.queue],
    )
    return [...new Map(recent.map((ref) => [refKey(ref), ref])).values()].reverse()
  }

  /** Saves the replies as one action. `elapsedMs` is the time spent on the first, the item on show. */
  answer(replies: readonly Reply[], elapsedMs?: number): void {
    const judgments = replies.map((reply, index): Judgment => {
      const { verdict, value, comment } = reply
      if (verdict !== null && !kindNamed(reply.kind).verdicts.includes(verdict)) {
        throw new UserError(
          `${verdict} is not an answer for this item`,
          `${verdict} はこの項目への回答ではありません`,
        )
      }
      // The engine has not yet seen these replies, so a card made now predicts without them too.
      const { item, card } = lastShown(this.project)
      const { context, prediction } = item === refKey(reply) ? card! : cardOf(this.project, reply)
      const time = index === 0 ? elapsedMs : null
      return { item: itemOf(reply), verdict, value, comment, context, prediction, elapsedMs: time }
    })
    this.project.transaction(() => {
      recordJudgments(this.project, this.author, judgments)
      for (const { item } of judgments) {
        const skip = [this.author.annotator, this.author.queue, ensureItem(this.project, item).id]
        this.project.run('DELETE FROM skips WHERE annotator = ? AND queue = ? AND item = ?', skip)
      }
    })
  }

  skip(ref: ItemRef): void {
    if (this.isAnswered(ref)) return
    this.project.transaction(() => {
      const { id } = ensureItem(this.project, itemOf(ref))
      this.project.run(
        'INSERT OR IGNORE INTO skips VALUES (?, ?, ?)',
        this.author.annotator,
        this.author.queue,
        id,
      )
    })
  }

  revisitSkipped(): void {
    this.project.run(
      'DELETE FROM skips WHERE annotator = ? AND queue = ?',
      this.author.annotator,
      this.author.queue,
    )
  }

  undo(): ItemRef[] {
    return undoLastAction(this.project, this.author)
  }

  private isAnswered(ref: ItemRef): boolean {
    return hasAnswered(this.project, this.author.annotator, ref, this.author.adjudicates)
  }

  private skipped(): Set<string> {
    const refs = this.project.all<ItemRef>(
      'SELECT i.kind, i.key FROM skips s JOIN items i ON i.id = s.item WHERE s.annotator = ? AND s.queue = ?',
      [this.author.annotator, this.author.queue],
    )
    return new Set(refs.map(refKey))
  }

  private *unanswered(skipped: Set<string>): Generator<ItemRef> {
    for (const ref of this.queue.items(this.author.annotator)) {
      if (!skipped.has(refKey(ref)) && !this.isAnswered(ref)) yield ref
    }
  }

  private show({ kind, key }: ItemRef): ShownItem {
    const { annotator, adjudicates } = this.author
    const card = cardOf(this.project, { kind, key })
    Object.assign(lastShown(this.project), { item: refKey({ kind, key }), card })
    const answers = answersOn(this.project, { kind, key })
    const remarks = (chosen: typeof answers) =>
      chosen
        .map(({ verdict, value, comment }) => ({ verdict, value, comment }))
        // By name, the order would give the names away.
        .sort((a, b) => compareText(categoryOf(a) + a.comment, categoryOf(b) + b.comment))
    return {
      kind,
      key,
      content: card.content,
      hint: this.queue.blind ? null : card.hint,
      own: remarks(answers.filter((a) => a.annotator === annotator && a.adjudicates === Number(adjudicates))),
      votes: adjudicates ? remarks(answers.filter((a) => !a.adjudicates)) : [],
    }
  }
}
