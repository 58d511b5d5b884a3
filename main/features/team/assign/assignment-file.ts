import { join, win32 } from 'node:path'
import { saveCopy } from '../../../core/backups'
import { addGuidelines, allGuidelines } from '../../../core/guidelines'
import { appendEvents, eventsOf } from '../../../core/log/events'
import { type Item, type ItemState, kindRevision, type Prediction, refKey } from '../../../core/log/items'
import { eventsBy } from '../../../core/log/record'
import { withProject } from '../../../core/open'
import type { ReportProgress } from '../../../core/operation'
import type { Project } from '../../../core/project'
import { addQuestionSets, questionSets } from '../../../core/questions/history'
import { type Card, cardOf, type ItemKind, kindsByName, kindsOf } from '../../../core/review/kinds'
import { addList, allLists, itemsListedFor, itemsOfList, type ListPlan } from '../../../core/review/lists'
import { declaredAs } from '../../../core/review/scope'
import { WorkerPool } from '../../../core/threads'
import { compareText, getOrCreate, range } from '../../../engine/collections'
import { loadDictionary } from '../../../formats/dictionary'
import { withTemporaryFolder } from '../../../formats/temporary-files'

const MAKING_CARDS = { en: 'Finding example sentences', ja: '用例を探しています' }
/** Fewer cards are made before a thread would have started. */
const WORTH_THREADS = 300
const CARDS_A_TASK = 40

interface Assignment {
  list: ListPlan
  annotator: string
  blind: boolean
  items: (Item & { card?: Card })[]
  /** The keys of the items that are there only as checks. */
  extras: ReadonlySet<string>
}

/** Carries their share of each test sample, so that no copy learns from it. Checks are listed with it, or they would stand out. */
function carryTestSamples(project: Project, file: Project, { items, extras }: Assignment): void {
  for (const sample of allLists(project).filter(({ purpose }) => purpose === 'test')) {
    const locked = new Set(itemsOfList(project, sample.id).map(refKey))
    const share = items.filter((item) => extras.has(item.key) || locked.has(refKey(item)))
    // How a sample was drawn may name a system or a column, and the project has it.
    if (share.some(({ key }) => !extras.has(key)))
      addList(
        file,
        { ...sample, settings: declaredAs(project, share[0]!.kind) ? {} : sample.settings },
        share.map(({ kind, key, group }) => ({ kind, key, group })),
      )
  }
}

/** Without their earlier answers, a new one would not replace the old but conflict with it. */
function carryOwnAnswers(project: Project, file: Project, annotator: string, item: Item & ItemState): void {
  const events = eventsBy(eventsOf(project, item), { annotator })
  if (events.length === 0) return
  appendEvents(file, {
    item,
    events: events.map((event) => ({ ...event, context: null, predicted: null, score: null })),
  })
}

/** What the files of one round carry. Each card is made once, however many people get it. */
export class Packer {
  /** The engine's, which stay in the project. */
  readonly predictions = new Map<Item, Prediction>()
  private readonly cards = new Map<Item, Card>()
  private readonly madeAhead = new Map<Item, Card>()
  private readonly answered = new Map<string, (Item & ItemState)[]>()
  private readonly kinds: Map<string, ItemKind>
  private readonly answeredKinds: ItemKind[]
  private readonly locked: Set<string>
  private last?: { json: string; card: Card }

  constructor(private readonly project: Project) {
    this.kinds = kindsByName(project)
    this.answeredKinds = kindsOf(project).filter(({ name }) => kindRevision(project, name) > 0)
    this.locked = new Set(
      kindsOf(project).flatMap(({ name }) => itemsListedFor(project, 'test', name).map(refKey)),
    )
  }

  /** The answered items, of any kind, that are about the same candidate, instance or source. */
  answeredAround({ kind, key }: Item): (Item & ItemState)[] {
    const unit = this.kinds.get(kind)!.unitOf(key)
    return getOrCreate(this.answered, unit, () =>
      this.answeredKinds.flatMap(({ name, unitOf }) =>
        this.project
          .all<Item & ItemState>(
            `SELECT id, kind, key, grp AS "group", changed FROM items
             WHERE kind = @name AND key >= @unit AND key < @unit || '/' AND +changed`,
            { name, unit },
          )
          .filter((other) => unitOf(other.key) === unit),
      ),
    )
  }

  async makeSlowCards(items: readonly (Item & { card?: Card })[], report?: ReportProgress): Promise<void> {
    const slow = [...new Set(items)].filter(({ kind, card }) => !card && this.kinds.get(kind)!.hasSlowCards)
    if (slow.length < WORTH_THREADS) return
    // A thread then meets a candidate's forms together, and few patterns.
    slow.sort((a, b) => compareText(a.key, b.key))
    const tasks = range(Math.ceil(slow.length / CARDS_A_TASK)).map((task) =>
      slow.slice(task * CARDS_A_TASK, (task + 1) * CARDS_A_TASK),
    )
    const setup = { project: this.project.path, dictionary: loadDictionary().buffer }
    const pool = new WorkerPool<Item[], Card[]>('cards', setup)
    try {
      for await (const cards of pool.map(tasks)) {
        for (const card of cards) this.madeAhead.set(slow[this.madeAhead.size]!, card)
        report?.({ stage: MAKING_CARDS, fraction: this.madeAhead.size / slow.length })
      }
    } finally {
      await pool.close()
    }
  }

  /** The questions about one pair get one object, which the file then holds once. */
  cardOf(item: Item & { card?: Card }, isBlind: boolean): Card {
    return getOrCreate(this.cards, item, () => {
      const kind = this.kinds.get(item.kind)!
      const card = item.card ?? this.madeAhead.get(item) ?? cardOf(this.project, item)
      if (card.prediction) this.predictions.set(item, card.prediction)
      const shared = kind.withoutAnswers?.(this.project, card) ?? card
      // A model may have learned any answer on it, even one that has been withdrawn.
      const hasHint = !isBlind && !this.locked.has(refKey(item)) && this.answeredAround(item).length === 0
      const withoutFolder = (name: string, value: unknown) =>
        name === 'source' && typeof value === 'string' ? win32.basename(value) : value
      const json = JSON.stringify(
        hasHint ? shared : { ...shared, prediction: null, hint: null },
        kind.textFields.includes('source') ? undefined : withoutFolder,
      )
      if (json !== this.last?.json) this.last = { json, card: JSON.parse(json) as Card }
      return this.last.card
    })
  }
}

/** The file starts empty and is given only what is named here, so nothing else can be left in it. */
export const writeAssignmentFile = (
  project: Project,
  path: string,
  assignment: Assignment,
  packer: Packer,
  onProgress?: (done: number) => void,
) =>
  withTemporaryFolder((folder) =>
    withProject(
      join(folder, 'assignment.mekiki'),
      { catalog: project.catalog, create: true, id: project.id },
      (file) => {
        const { list, annotator, blind, items, extras } = assignment
        function* shown() {
          for (const [position, item] of items.entries()) {
            onProgress?.(position / items.length)
            yield { kind: item.kind, key: item.key, group: item.group, card: packer.cardOf(item, blind) }
          }
        }
        const write = () => {
          file.setSetting('assignee', annotator)
          file.setSetting('blind', blind)
          addGuidelines(
            file,
            allGuidelines(project)
              .slice(0, 1)
              .map((version) => ({ ...version, author: '' })),
          )
          addQuestionSets(file, questionSets(project))
          addList(file, list, shown())
          carryTestSamples(project, file, assignment)
          // A check is answered afresh.
          const answered = new Set(
            items.flatMap((item) => (extras.has(item.key) ? [] : packer.answeredAround(item))),
          )
          for (const item of answered)
            if (!extras.has(item.key)) carryOwnAnswers(project, file, annotator, item)
        }
        project.reading(() => file.transaction(write))
        saveCopy(file, path)
      },
    ),
  )
