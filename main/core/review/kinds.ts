import { type Localized, UserError } from '../../engine/user-error'
import type { libsvmFiles, OfferedTask, ReadTask } from '../../formats/interchange/task'
import type { RejectedRow } from '../../formats/table/table'
import type { Item, ItemRef, Prediction } from '../log/items'
import type { Author, NewAnswer } from '../log/record'
import type { Project } from '../project'
import { CARRIED_CARD } from './lists'
import type { Cells, Question } from './question'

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

/** What items are about: a candidate, an instance, a row. Several kinds may ask about one subject, by one key. */
export interface Subject {
  /** The pattern, word or table that figures are broken down by. It depends on the key alone. */
  groupOf: (key: string) => string
  /** What is resampled as one in an interval or a paired test: the candidate, the word. */
  unitOf: (key: string) => string
  /** The columns that name the item in a table or an export. */
  fields: (project: Project, key: string) => Fields
  /** What the user's own files call it. It would tell a judge too much, so it is in exports and on no screen. */
  privateFields?: (project: Project, key: string) => Fields
  /** Those of `fields` that hold a corpus's text, which a release leaves out. */
  textFields: readonly string[]
  /** The columns that `finder` reads. If `key` is among them, an export gives it. */
  namedBy: readonly string[]
  /** Finds the key that a row names, or undefined if there is none. `isWanted` settles a name that is shared. */
  finder: (project: Project, isWanted?: (key: string) => boolean) => (row: Cells) => string | undefined
  /** Where a searched word is not in a key as typed: the ways to split it into parts that all are. */
  keyTerms?: (word: string) => string[][]
  /** Where keys do not hold what is shown: those of the subjects that have a searched word. */
  keysWith?: (project: Project, word: string) => string[]
}

/** One question about one sort of subject. */
export interface ItemKind<Content = unknown, Hint = unknown> extends Subject {
  name: string
  title: Localized
  /** The card that draws it, where several kinds share one. */
  view?: string
  question: Question
  card: (project: Project, key: string) => Card<Content, Hint>
  /** Set where a card takes milliseconds to make, so that many are worth making on all cores. */
  hasSlowCards?: boolean
  /** What the card shows of other answers. Unlike a card it is read afresh each time, also in an assignment's file. */
  related?(project: Project, author: Author, key: string, content: Content): unknown
  /** The keys of the items that are shown and answered on one card with this one, itself included, in their order. */
  askedTogether?: (project: Project, author: Required<Author>, key: string, isBlind: boolean) => string[]
  /** The card less whatever people have typed, for someone else's file. A path under `source` is cut for every kind. */
  withoutAnswers?(project: Project, card: Card): Card
  /** What the engine would answer, where that is quicker to say than a whole card is to make. */
  predictor?: (project: Project) => (key: string) => Prediction | null
  /** The answers to other questions that this one settles. They are saved, and undone, with it. */
  entails?: (project: Project, author: Author, answer: NewAnswer) => NewAnswer[]
  /** The verdicts on an item of another kind that cannot stand beside this answer. Where a file has both, the later one counts. */
  contradicts?: (answer: NewAnswer) => (ItemRef & { verdicts: readonly string[] }) | undefined
  /** Its answers come about only through another kind's `entails`, so they are not counted as work done. */
  isEntailed?: boolean
  /** The keys of items that people added while judging a test sample, which count with it. */
  addedTo?: (project: Project, list: string) => string[]
  /** What an answer would record as shown, for one that came from a file. */
  exampleOf?: (project: Project, key: string) => unknown
  /** How much no one has answered yet, for an export to say what it leaves out. */
  unjudged?: (project: Project) => { count: number; what: Localized }
  /** For a check item that a file spells out in these columns, and that need not be in the project. */
  madeUp?: {
    columns: readonly string[]
    item: (project: Project, row: Cells) => { key: string; card?: Card } | undefined
  }
  /** How its items go to other annotation tools and come back. */
  exchange?: () => Promise<{ default: TaskExchange }>
}

export interface TaskExchange {
  /** What `export --subject` calls its items. */
  subject: string
  /** Whether it is the subject to export when none is named. */
  isInUse: (project: Project) => boolean
  /**
   * The tasks of these keys, or by default of all. `withLabels` leaves out what no other tool would know to ignore.
   * `forTraining` leaves out the copies of test items, and sets `isTest` on those themselves.
   */
  offer: (
    project: Project,
    choice: { keys?: string[]; withLabels: boolean; forTraining?: boolean },
    onProgress: (fraction: number) => void,
  ) => {
    tasks: (Omit<OfferedTask, 'answers'> & { key: string; label: string | null; isTest?: boolean })[]
    leftOut: number
  }
  /** Only where items can be written as a classifier's features. */
  featuresOf?: (
    project: Project,
    keys: string[],
  ) => Promise<Omit<Parameters<typeof libsvmFiles>[0][number], 'label'>[]>
  takes: (task: ReadTask) => boolean
  /** Adds the subjects that the project lacks, and gives each task's key. `rejected` gains the tasks that have none. */
  receive: (
    project: Project,
    file: { name: string; tasks: ReadTask[]; rejected: RejectedRow[]; dryRun?: boolean },
  ) => Promise<{ added: number; differing: number; found: { key: string; task: ReadTask }[] }>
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

/** Opens the queues whose id is `NAME` or `NAME:ARGUMENT`. */
export interface QueueSource {
  name: string
  open: (project: Project, argument: string) => Queue
  /** The queues that Assign offers, by id. */
  assignable?: Record<string, Localized>
  /** For a queue that is handed out whole, answered or not: the items that go to one person with this key's. */
  itemsAround?: (project: Project, key: string) => ItemRef[]
}

export type DeclaredKinds = (project: Project) => readonly ItemKind[]

/** Those that Mekiki comes with, then one for every question that the project has ever declared. */
export const kindsOf = (project: Project): ItemKind[] => [
  ...project.catalog.kinds,
  ...project.catalog.declaredKinds.flatMap((declared) => declared(project)),
]

/** For loops over very many items. */
export const kindsByName = (project: Project) => new Map(kindsOf(project).map((kind) => [kind.name, kind]))

export function kindNamed(project: Project, name: string): ItemKind {
  const isNamed = (kind: ItemKind) => kind.name === name
  const kind = project.catalog.kinds.find(isNamed) ?? kindsOf(project).find(isNamed)
  if (kind) return kind
  const known = [...new Set(kindsOf(project).map((each) => each.name.split('@')[0]))].join(', ')
  throw new UserError(
    `no kind of item is called ${name} (${known})`,
    `${name} という種類の項目はありません (${known})`,
  )
}

export const itemOf = (project: Project, { kind, key }: ItemRef): Item => ({
  kind,
  key,
  group: kindNamed(project, kind).groupOf(key),
})

export const fieldsOf = (project: Project, { kind, key }: ItemRef) =>
  kindNamed(project, kind).fields(project, key)

/** A blind file shows and records nothing that comes from a model. */
export const isBlindFile = (project: Project) => project.setting<boolean>('blind') === true

/** The card that an assignment's file carries for the item. */
export function carriedCard(project: Project, { kind, key }: ItemRef): Card | undefined {
  const carried = project.value<string>(
    `SELECT ${CARRIED_CARD} FROM items i JOIN list_items l ON l.item = i.id
     WHERE i.kind = ? AND i.key = ? AND l.card NOTNULL`,
    [kind, key],
  )
  return carried === undefined ? undefined : (JSON.parse(carried) as Card)
}

/** The card that the file carries for the item, or else one made from the project's data. */
export function cardOf(project: Project, ref: ItemRef): Card {
  const card = carriedCard(project, ref) ?? kindNamed(project, ref.kind).card(project, ref.key)
  return isBlindFile(project) ? { ...card, prediction: null, hint: null } : card
}
