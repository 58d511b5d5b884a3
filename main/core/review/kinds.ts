import { type Localized, UserError } from '../../engine/user-error'
import { candidateKind, paraphraseKind, rewriteKind } from '../../features/light-verbs/kinds'
import { rowKind } from '../../features/ranking/rows'
import { decisionKind, labelKind } from '../../features/training/kinds'
import type { Item, ItemRef, Prediction } from '../log/items'
import type { Project } from '../project'

/** All that is needed to show an item. It survives JSON, so an assignment's file can carry it. */
export interface Card<Content = unknown, Hint = unknown> {
  /** Holds nothing that comes from a model or from anyone's answers: a blind file keeps only this. */
  content: Content
  /** Saved with the answer as a record of what was shown. Keep it small. */
  context: unknown
  prediction: Prediction | null
  /** The model's scores and reasons. A blind queue drops it. */
  hint: Hint | null
}

export type Fields = Record<string, string | number | null>

/** A kind of item in the one loop: the default export of `NAME.kind.ts`. */
export interface ItemKind<Content = unknown, Hint = unknown> {
  name: string
  title: Localized
  verdicts: readonly string[]
  /** The pattern, word or table that figures are broken down by. It depends on the key alone. */
  groupOf: (key: string) => string
  /** What is resampled as one in an interval or a paired test: the candidate, the word. */
  unitOf: (key: string) => string
  /** The columns that name the item in a table or an export. */
  fields: (project: Project, key: string) => Fields
  /** Those of `fields` that hold a corpus's text, which a release leaves out. */
  textFields: readonly string[]
  /** Where a searched word is not in a key as typed: its parts, which all have to be. */
  keyTerms?: (word: string) => string[] | undefined
  /** How much no one has answered yet, for an export to say what it leaves out. */
  unjudged?: (project: Project) => { count: number; what: Localized }
  card: (project: Project, key: string) => Card<Content, Hint>
}

/** What an annotator is asked next. */
export interface Queue {
  /** Best first. The first one that the annotator has not answered or skipped is shown, so be lazy. */
  items: (annotator: string) => Iterable<ItemRef>
  /** `total` is null for a queue with no natural end. */
  progress: (annotator: string) => { done: number; total: number | null }
  /** Show no hint, so that the model cannot sway the answers that will score it. */
  blind?: boolean
  /** Answers here are rulings, and the votes are shown without names. */
  adjudicates?: boolean
}

/** Opens the queues whose id is `NAME` or `NAME:ARGUMENT`: the default export of `NAME.queue.ts`. */
export interface QueueSource {
  name: string
  open: (project: Project, argument: string) => Queue
}

export const ITEM_KINDS = [
  decisionKind,
  labelKind,
  candidateKind,
  paraphraseKind,
  rewriteKind,
  rowKind,
] as ItemKind[]

export function kindNamed(name: string): ItemKind {
  const kind = ITEM_KINDS.find((each) => each.name === name)
  if (kind) return kind
  const known = ITEM_KINDS.map((each) => each.name).join(', ')
  throw new UserError(
    `no kind of item is called ${name} (${known})`,
    `${name} という種類の項目はありません (${known})`,
  )
}

export const itemOf = ({ kind, key }: ItemRef): Item => ({ kind, key, group: kindNamed(kind).groupOf(key) })

/** A blind file shows and records nothing that comes from a model. */
export const isBlindFile = (project: Project) => project.setting<boolean>('blind') === true

/** The card that the file carries for the item, or else one made from the project's data. */
export function cardOf(project: Project, { kind, key }: ItemRef): Card {
  const carried = project.value<string>(
    `SELECT l.card FROM items i JOIN list_items l ON l.item = i.id
     WHERE i.kind = ? AND i.key = ? AND l.card NOTNULL`,
    [kind, key],
  )
  const card = carried === undefined ? kindNamed(kind).card(project, key) : (JSON.parse(carried) as Card)
  return isBlindFile(project) ? { ...card, prediction: null, hint: null } : card
}
