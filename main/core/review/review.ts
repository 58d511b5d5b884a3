import { compareText } from '../../engine/collections'
import { type Answer, categoryOf } from '../../engine/log/derive'
import { UserError } from '../../engine/user-error'
import { answersOn, ownVerdict } from '../log/answers'
import { ensureItem, findItem, type ItemRef, refKey } from '../log/items'
import { type Author, lastAction, type NewAnswer, recordAnswers, undoLastAction } from '../log/record'
import { cached, type Project } from '../project'
import { type Card, cardOf, isBlindFile, itemOf, kindNamed, type Queue } from './kinds'
import { answerIn } from './question'

const TRAIL_LENGTH = 200
/** The card on show, and the two that most likely follow it. */
const CARDS_PREPARED = 3
/** Longer than a job's slice and its pause while someone judges, so that no commit in this time means that the job has stopped. */
const QUIET_MS = 30

const HERE = 'annotator = @annotator AND queue = @queue'

export type CommentedAnswer = Answer & { comment: string | null }

/** An item as one annotator sees it. */
export interface ShownItem<Content = unknown, Hint = unknown, Related = unknown> extends ItemRef {
  content: Content
  hint: Hint | null
  related: Related
  /** Their own current answer; more than one is a conflict between copies, which answering again settles. */
  own: CommentedAnswer[]
  /** When adjudicating: everyone's answers, without names. */
  votes: CommentedAnswer[]
  /** Where one card asks about several items: all of them, this one included. */
  together?: ShownItem<Content, Hint, Related>[]
}

/** An answer as a window sends it. */
export type SentAnswer = ItemRef & Pick<NewAnswer, 'verdict' | 'value' | 'comment'>

export function openQueue(project: Project, id: string): Queue {
  const name = id.split(':', 1)[0]!
  const source = project.catalog.queues.find((each) => each.name === name)
  if (!source) throw new UserError(`there is no queue called ${name}`, `${name} というキューはありません`)
  return source.open(project, id.slice(name.length + 1))
}

/** So that an answer records the item as it was shown, whatever has been imported since. */
const lastShown = cached(() => new Map<string, Card>())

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
    const action = lastAction(this.project, this.author)
    const [ref] = wanted ? [wanted] : this.unanswered(skipped)
    return {
      item: ref ? this.show(ref) : null,
      ...this.queue.progress(this.author.annotator),
      skipped: skipped.size,
      adjudicates: this.author.adjudicates,
      lastAction: action,
      canUndo: action !== undefined || this.lastStep() !== undefined,
    }
  }

  /**
   * Does what a key asked for, then views the item that `act` returns or else the next. Both use a snapshot, so the
   * key never waits for the queue and the model to take in an import. They catch up while the person reads.
   */
  step(act: (review: Review) => ItemRef | undefined) {
    const quick = new Review(this.project.snapshot, this.author.annotator, this.author.queue)
    const view = quick.view(act(quick))
    const before = this.project.othersRevision
    setTimeout(() => {
      try {
        // While someone else is still writing, catching up would soon be out of date.
        const isQuiet = !this.isJobRunning && this.project.othersRevision === before
        ;(isQuiet ? this : quick).prepare()
      } catch {
        // The project was closed, or has a fault that the next call will meet and report.
      }
    }, QUIET_MS).unref()
    // What was put off may hold more items.
    return view.item ? view : this.view()
  }

  /** Orders the queue and makes its first cards ahead of time, so that they are quick to make again. */
  prepare(): void {
    const made = new Set<string>()
    let cards = 0
    for (const ref of this.unanswered(this.skipped())) {
      if (made.has(refKey(ref))) continue
      for (const each of this.onCardOf(ref)) {
        cardOf(this.project, each)
        made.add(refKey(each))
      }
      if (++cards === CARDS_PREPARED) break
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

  /** Saves the answers as one action. `elapsedMs` is the time spent on the first, which by default is the one on show. */
  answer(sent: readonly SentAnswer[], elapsedMs?: number, onShow: ItemRef = sent[0]!): void {
    const answers = sent.map(({ verdict, value, comment, ...ref }, index): NewAnswer => {
      const { question } = kindNamed(this.project, ref.kind)
      const answer =
        verdict === null ? { verdict } : answerIn(question, { verdict, value: value ?? undefined })
      // The engine has not yet seen these answers, so a card made now predicts without them too.
      const { context, prediction } = lastShown(this.project).get(refKey(ref)) ?? cardOf(this.project, ref)
      return {
        item: itemOf(this.project, ref),
        ...answer,
        comment,
        context,
        prediction,
        elapsedMs: index === 0 ? elapsedMs : null,
      }
    })
    this.project.transaction(() => {
      if (recordAnswers(this.project, this.author, answers) > 0 && !this.isLastActionOn(onShow))
        this.noteStep(onShow, false)
      for (const { item } of answers) this.unskip(item)
    })
  }

  skip(ref: ItemRef): void {
    this.project.transaction(() => {
      this.noteStep(ref, true)
      for (const each of this.onCardOf(ref)) {
        if (this.isAnswered(each)) continue
        this.project.run(
          'INSERT OR IGNORE INTO skips (annotator, queue, item) VALUES (@annotator, @queue, @item)',
          { ...this.place, item: ensureItem(this.project, itemOf(this.project, each)).id },
        )
      }
    })
  }

  revisitSkipped(): void {
    this.project.transaction(() => {
      this.project.run(`DELETE FROM skips WHERE ${HERE}`, this.place)
      this.project.run(`DELETE FROM review_steps WHERE ${HERE} AND is_skip`, this.place)
    })
  }

  /** Takes back the last answer or skip. Gives the item that was on show then, and how many answers were taken back. */
  undo(): { onShow: ItemRef | undefined; undone: number } {
    return this.project.transaction(() => {
      const step = this.lastStep()
      if (step) this.project.run('DELETE FROM review_steps WHERE id = ?', step.id)
      if (step?.isSkip) for (const each of this.onCardOf(step)) this.unskip(each)
      const undone = step?.isSkip ? [] : undoLastAction(this.project, this.author)
      return { onShow: step ?? undone[0], undone: undone.length }
    })
  }

  private get place() {
    return { annotator: this.author.annotator, queue: this.author.queue }
  }

  private isLastActionOn(ref: ItemRef): boolean {
    const first = this.project.value(
      'SELECT item FROM events WHERE id = ?',
      lastAction(this.project, this.author),
    )
    return first === findItem(this.project, ref)?.id
  }

  private noteStep(ref: ItemRef, isSkip: boolean): void {
    const item = ensureItem(this.project, itemOf(this.project, ref)).id
    this.project.run(
      `INSERT INTO review_steps (annotator, queue, batch, item, is_skip) VALUES (@annotator, @queue, @batch, @item, @isSkip)`,
      { ...this.place, batch: lastAction(this.project, this.author) ?? '', item, isSkip: Number(isSkip) },
    )
  }

  private lastStep() {
    return this.project.get<ItemRef & { id: number; isSkip: 0 | 1 }>(
      `SELECT s.id, s.is_skip AS isSkip, i.kind, i.key FROM review_steps s JOIN items i ON i.id = s.item
       WHERE ${HERE} AND batch = @batch ORDER BY s.id DESC`,
      { ...this.place, batch: lastAction(this.project, this.author) ?? '' },
    )
  }

  private unskip(ref: ItemRef): void {
    const item = findItem(this.project, ref)?.id ?? null
    this.project.run(`DELETE FROM skips WHERE ${HERE} AND item = @item`, { ...this.place, item })
  }

  private isAnswered(ref: ItemRef): boolean {
    return ownVerdict(this.project, this.author, ref) !== null
  }

  private skipped(): Set<string> {
    const refs = this.project.all<ItemRef>(
      `SELECT i.kind, i.key FROM skips s JOIN items i ON i.id = s.item WHERE ${HERE}`,
      this.place,
    )
    return new Set(refs.map(refKey))
  }

  private *unanswered(skipped: Set<string>): Generator<ItemRef> {
    for (const ref of this.queue.items(this.author.annotator)) {
      if (!skipped.has(refKey(ref)) && !this.isAnswered(ref)) yield ref
    }
  }

  private onCardOf({ kind, key }: ItemRef): ItemRef[] {
    const isBlind = this.queue.blind === true || isBlindFile(this.project)
    const keys = kindNamed(this.project, kind).askedTogether?.(this.project, this.author, key, isBlind)
    return (keys ?? [key]).map((each) => ({ kind, key: each }))
  }

  private show(ref: ItemRef): ShownItem {
    lastShown(this.project).clear()
    const together = this.onCardOf(ref).map((each) => this.showOne(each))
    return { ...together.find(({ key }) => key === ref.key)!, ...(together.length > 1 && { together }) }
  }

  private showOne({ kind, key }: ItemRef): ShownItem {
    const { annotator, adjudicates } = this.author
    const card = cardOf(this.project, { kind, key })
    lastShown(this.project).set(refKey({ kind, key }), card)
    const answers = answersOn(this.project, { kind, key })
    const unnamed = (chosen: typeof answers) =>
      chosen
        .map(({ verdict, value, comment }) => ({ verdict, value, comment }))
        // By name, the order would give the names away.
        .sort((a, b) => compareText(categoryOf(a) + a.comment, categoryOf(b) + b.comment))
    return {
      kind,
      key,
      content: card.content,
      hint: this.queue.blind ? null : card.hint,
      related: kindNamed(this.project, kind).related?.(this.project, this.author, key, card.content),
      own: unnamed(answers.filter((a) => a.annotator === annotator && a.adjudicates === Number(adjudicates))),
      votes: adjudicates ? unnamed(answers.filter((a) => !a.adjudicates)) : [],
    }
  }
}
