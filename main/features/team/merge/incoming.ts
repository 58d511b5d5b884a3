// Reads what another copy holds and this one lacks. The copy is untrusted, so every row is checked.
import { z } from 'zod'
import { damaged } from '../../../core/format'
import { type FrozenItem, frozenItems, type GoldVersion, goldVersions } from '../../../core/gold'
import { allGuidelines, type Guideline, MAX_GUIDELINE_LENGTH } from '../../../core/guidelines'
import { allEvents, hasEvent, type ItemEvents } from '../../../core/log/events'
import { findItem, type Item, type ItemRef, type Prediction, refKey } from '../../../core/log/items'
import { personNamed, Roster, ROSTER_ACTIONS, type RosterChange, rosterOf } from '../../../core/log/roster'
import type { Project } from '../../../core/project'
import { GOLD_BASES } from '../../../core/review/gold-label'
import { type Card, type ItemKind, kindNamed, kindsByName, kindsOf } from '../../../core/review/kinds'
import { allLists, CARRIED_CARD, itemsOfList, type ListPlan } from '../../../core/review/lists'
import { answerIn, OPTION_SEPARATOR, type Question, scaleOf, verdictsOf } from '../../../core/review/question'
import { getOrCreate } from '../../../engine/collections'
import { type Answer, categoryOf, type ChainEvent } from '../../../engine/log/derive'
import { UserError } from '../../../engine/user-error'
import { peopleOf } from '../annotators'
import { MergedChecks } from '../checks/store'

interface IncomingList {
  plan: Required<ListPlan>
  /** Only those that this project's list lacks, by `refKey`. */
  items: Map<string, Item & { card?: Card }>
}

type Extras = ReturnType<MergedChecks['read']>

/** Each by its id, so that what several files share is taken once. */
export class Incoming {
  private readonly eventIds = new Set<string>()
  /** By `refKey`. */
  readonly events = new Map<string, ItemEvents>()
  readonly lists = new Map<string, IncomingList>()
  readonly rosterChanges = new Map<string, RosterChange>()
  readonly guidelines = new Map<string, Guideline>()
  readonly golds = new Map<string, { gold: GoldVersion; labels: FrozenItem[] }>()
  readonly predictions = new Map<string, { item: Item; prediction: Prediction }>()

  readonly checks: MergedChecks
  /** The project's own, then those of the file that is being read: a copy may have questions that the project lacks. */
  private kinds: ItemKind[] = []
  private readonly allKinds: Map<string, ItemKind>

  constructor(private readonly project: Project) {
    this.checks = new MergedChecks(project)
    this.allKinds = kindsByName(project)
  }

  /** Of the project, or of any file that has been read. */
  readonly kindOf = (name: string) => this.allKinds.get(name) ?? kindNamed(this.project, name)

  get isEmpty(): boolean {
    return (
      this.checks.isEmpty &&
      [this.events, this.lists, this.rosterChanges, this.guidelines, this.golds, this.predictions].every(
        ({ size }) => !size,
      )
    )
  }

  /** As it would be after the merge. */
  get roster(): Roster {
    return new Roster([...rosterOf(this.project).changes, ...this.rosterChanges.values()])
  }

  /** Returns how many answers were new. */
  read(other: Project): number {
    try {
      this.kinds = [...kindsOf(this.project), ...kindsOf(other)]
      for (const kind of this.kinds) getOrCreate(this.allKinds, kind.name, () => kind)
      const extras = this.checks.read(other, (row) => {
        this.checkedItem(row, row, 'isExtra' in row)
        if ('supersedes' in row) z.array(name).parse(JSON.parse(row.supersedes))
        else if (row.card !== null) cardSchema.parse(JSON.parse(row.card))
      })
      const added = this.readEvents(other, extras)
      this.readRoster(other)
      this.readLists(other, extras)
      this.readGuidelines(other)
      this.readGolds(other)
      this.readPredictions(other)
      return added
    } catch (error) {
      throw error instanceof z.ZodError || error instanceof SyntaxError ? damaged() : error
    }
  }

  /** A question that was only reworded keeps its kind, and either copy may have the wording with more choices. */
  private checkedItem(
    { kind, key }: ItemRef,
    answer?: Pick<ChainEvent, 'verdict' | 'value'>,
    isGold = false,
  ): Item {
    const { groupOf, title } = this.kindOf(kind)
    const { verdict = null, value = null } = answer ?? {}
    if (
      verdict === null ||
      this.kinds.some((each) => each.name === kind && permits(each.question, { verdict, value }, isGold))
    )
      return { kind, key, group: groupOf(key) }
    const [typed, what] = [
      JSON.stringify(categoryOf({ verdict, value }).slice(0, 100)),
      kind.includes('@') ? title.en : kind,
    ]
    throw new UserError(
      `it holds the answer ${typed}, which no ${what} item can have`,
      `${what} の項目にはありえない回答 ${typed} が入っています`,
    )
  }

  private readEvents(other: Project, extras: Extras): number {
    let added = 0
    for (const { item: ref, events } of allEvents(other)) {
      for (const event of events) {
        if (this.eventIds.has(event.id) || hasEvent(this.project, event.id)) continue
        eventSchema.parse(event)
        if (event.context !== null) JSON.parse(event.context)
        const item = this.checkedItem(ref, event)
        if (extras.takes(ref, event)) continue
        this.eventIds.add(event.id)
        getOrCreate(this.events, refKey(ref), (): ItemEvents => ({ item, events: [] })).events.push(event)
        if (!this.kindOf(ref.kind).isEntailed) added++
      }
    }
    return added
  }

  private readRoster(other: Project): void {
    const ours = new Set(rosterOf(this.project).changes.map(({ id }) => id))
    const { changes } = rosterOf(other)
    rosterSchema.array().parse(changes)
    for (const change of changes) if (!ours.has(change.id)) this.rosterChanges.set(change.id, change)
    // An assignment's file has the name that this project gave it.
    if (other.setting('assignee') !== undefined) return
    for (const copy of [this.project, other]) refuseNamesakes(this.roster, copy)
  }

  private readLists(other: Project, extras: Extras): void {
    const ours = new Set(allLists(this.project).map(({ id }) => id))
    for (const plan of listSchema.array().parse(allLists(other))) {
      const held = new Set(itemsOfList(this.project, plan.id).map(refKey))
      const list = this.lists.get(plan.id) ?? { plan, items: new Map() }
      const rows = other.all<ItemRef & { card: string | null }>(
        `SELECT i.kind, i.key, ${CARRIED_CARD} AS card FROM list_items l JOIN items i ON i.id = l.item WHERE l.list = ? ORDER BY l.position`,
        plan.id,
      )
      for (const row of rows.filter((each) => !held.has(refKey(each)) && !extras.isExtraIn(plan, each))) {
        const card = row.card === null ? undefined : cardSchema.parse(JSON.parse(row.card))
        list.items.set(refKey(row), { ...this.checkedItem(row), card })
      }
      if (list.items.size > 0 || !ours.has(plan.id)) this.lists.set(plan.id, list)
    }
  }

  private readGuidelines(other: Project): void {
    const ours = new Set(allGuidelines(this.project).map(({ id }) => id))
    for (const version of allGuidelines(other)) {
      guidelineSchema.parse(version)
      if (!ours.has(version.id)) this.guidelines.set(version.id, version)
    }
  }

  private readGolds(other: Project): void {
    const ours = new Set(goldVersions(this.project).map(({ id }) => id))
    for (const gold of goldVersions(other).filter(({ id }) => !ours.has(id))) {
      const schema = labelSchema.extend({ kind: z.literal(this.kindOf(gold.kind).name) })
      const labels = frozenItems(other, gold.id).map((label) => {
        schema.parse(label)
        return { ...label, ...this.checkedItem(label, label, true) }
      })
      z.array(name).parse(JSON.parse(gold.guidelines))
      this.golds.set(gold.id, { gold, labels })
    }
  }

  /** Those kept back from blind files. Any other travels with its event. */
  private readPredictions(other: Project): void {
    const rows = other.iterate<ItemRef & Prediction>(
      `SELECT kind, key, predicted AS verdict, score FROM items i WHERE predicted NOTNULL
         AND NOT EXISTS (SELECT 1 FROM events WHERE item = i.id AND predicted NOTNULL)`,
    )
    for (const { verdict, score, ...ref } of rows) {
      if (findItem(this.project, ref)?.predicted) continue
      this.predictions.set(refKey(ref), {
        item: this.checkedItem(ref),
        prediction: { verdict, score },
      })
    }
  }
}

const name = z.string().min(1).max(1000)

// The columns' types are SQLite's to hold, as the tables are strict and their pages checked.
const eventSchema = z.object({ id: name, annotator: name, supersedes: z.array(name) })
const rosterSchema = z
  .object({ id: name, action: z.enum(ROSTER_ACTIONS), subject: name, target: name.nullable() })
  .refine(({ action, target }) => target !== null || (action !== 'rename' && action !== 'join'))
const guidelineSchema = z.object({ number: z.int().min(1), text: z.string().max(MAX_GUIDELINE_LENGTH) })
const listSchema = z.object({
  id: name,
  name: z.string(),
  purpose: z.enum(['test', 'training', 'assignment']),
  settings: z.unknown(),
})
const cardSchema = z.object({
  content: z.json(),
  context: z.json().default(null),
  prediction: z.object({ verdict: z.string(), score: z.number().nullable() }).nullable(),
  hint: z.json(),
})
const labelSchema = z.object({
  basis: z.enum(GOLD_BASES).nullable(),
  votes: z.array(z.tuple([z.string(), z.string(), z.string().nullable()])),
})

/** A gold label on a scale may lie between its points. */
function permits(question: Question, { verdict, value }: Answer, isGold: boolean): boolean {
  const scale = isGold ? scaleOf(question) : undefined
  if (scale)
    return (
      value === null && verdict.trim() !== '' && Number(verdict) >= scale.min && Number(verdict) <= scale.max
    )
  if (!verdictsOf(question).includes(verdict)) return false
  try {
    const read = answerIn(question, { verdict, value: value ?? undefined })
    // Options are counted by their exact names.
    return (
      question.type !== 'choices' ||
      read.value?.split(OPTION_SEPARATOR).sort().join() === value?.split(OPTION_SEPARATOR).sort().join()
    )
  } catch (error) {
    if (error instanceof UserError) return false
    throw error
  }
}

/** Refuses to make one person of two because a new name from one copy is already someone's in the other. */
function refuseNamesakes(merged: Roster, copy: Project): void {
  for (const { action, number, subject, target } of merged.changes) {
    const isOwnName = merged.changes.some((each) => each.subject === target && each.number < number)
    if (action !== 'rename' || isOwnName) continue
    const isOneIn = (roster: Roster) => roster.personOf(subject) === roster.personOf(target!)
    const isJoined = merged.changes.some((each) => each.action === 'join' && each.subject === subject)
    if (isJoined || !isOneIn(merged) || isOneIn(rosterOf(copy))) continue
    if (!peopleOf(copy).includes(personNamed(copy, target!))) continue
    throw new UserError(
      `${subject} was renamed ${target} in one copy, and the other has its own ${target}; in the first, join ${subject} to ${target} if they are one person, or else separate ${subject}`,
      `一方のコピーで ${subject} を ${target} に改名していますが、もう一方にも ${target} がいます。改名した側で、同じ人なら ${subject} を ${target} に統合し、別人なら ${subject} を分離してください`,
    )
  }
}
