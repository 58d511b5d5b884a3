import { type Localized, UserError } from '../../../engine/user-error'
import { backUp } from '../../backups'
import { corpusVersion } from '../../corpus/stored'
import { addEvents } from '../../log/events'
import { ensureItem, logVersion } from '../../log/items'
import { withCopyOfProject } from '../../open'
import type { Project } from '../../project'
import { isBlindFile } from '../../review/kinds'
import { addList, allLists } from '../../review/lists'
import { addGold } from '../gold'
import { addGuidelines } from '../guidelines'
import type { PartChange, ProjectPart } from './contract'
import { effectsOf } from './effects'
import { Incoming, type IncomingList } from './incoming'

const PARTS = Object.values(
  import.meta.glob<ProjectPart>('../../**/*.part.ts', { eager: true, import: 'default' }),
)

export interface MergedFile {
  path: string
  assignee: string | null
  /** Events that neither the project nor an earlier file has. */
  added: number
  parts: (Required<PartChange> & { title: Localized })[]
  /** Results that stay in the file, by kind: running the work again gives them here. */
  leftBehind: { kind: string; runs: number }[]
}

/** Imported apart from the rest of a corpus, and never judged. */
export const isShard = (other: Project) =>
  corpusVersion(other) > 0 && logVersion(other) === 0 && allLists(other).length === 0

function checkKinship(project: Project, other: Project): void {
  if (other.id !== project.id && !isShard(other)) {
    throw new UserError(
      "this is another project's file; only copies and assignments of this project can be merged",
      '別のプロジェクトのファイルです。マージできるのは、このプロジェクトのコピーと割り当てファイルだけです',
    )
  }
  if (
    isBlindFile(project) &&
    !(isBlindFile(other) && other.setting('assignee') === project.setting('assignee'))
  ) {
    throw new UserError(
      "a blind file takes only its own annotator's blind files; merge into the whole project instead",
      'ブラインドのファイルには、同じ判定者のブラインドのファイルしかマージできません。元のプロジェクトにマージしてください',
    )
  }
}

function runsLeftBehind(project: Project, other: Project): MergedFile['leftBehind'] {
  const carried = PARTS.flatMap(({ runKinds = [] }) => runKinds)
  const ours = project
    .all<{ run: string }>('SELECT kind || created_at AS run FROM runs')
    .map(({ run }) => run)
  return other.all(
    `SELECT kind, count(*) AS runs FROM runs WHERE published AND kind NOT IN (SELECT value FROM json_each(?))
       AND kind || created_at NOT IN (SELECT value FROM json_each(?)) GROUP BY kind`,
    [JSON.stringify(carried), JSON.stringify(ours)],
  )
}

/** Works on a checked copy of someone's file, and names that file in whatever is refused. */
const withOther = <Result>(path: string, work: (other: Project) => Result | Promise<Result>) =>
  withCopyOfProject(path, async (other) => {
    try {
      return await work(other)
    } catch (error) {
      if (!(error instanceof UserError)) throw error
      const unplaced = (words: string) => words.replace(`${other.path}: `, '')
      throw new UserError(unplaced(error.message), unplaced(error.ja)).at(path)
    }
  })

function readFile(project: Project, incoming: Incoming, path: string, other: Project): MergedFile {
  checkKinship(project, other)
  const assignee = other.setting('assignee')
  return {
    path,
    assignee: typeof assignee === 'string' ? assignee : null,
    added: incoming.read(other),
    parts: PARTS.map((part) => ({ title: part.title, kept: 0, ...part.preview(project, other) })).filter(
      ({ added, kept }) => added + kept > 0,
    ),
    leftBehind: runsLeftBehind(project, other),
  }
}

function saveList(project: Project, { plan, items }: IncomingList): void {
  if (!project.get('SELECT 1 FROM lists WHERE id = ?', plan.id))
    return void addList(project, plan, items.values())
  // An assignment's file holds only its share of a test sample.
  for (const item of items.values()) {
    project.run(
      `INSERT OR IGNORE INTO list_items
       VALUES (@list, (SELECT coalesce(max(position), 0) + 1 FROM list_items WHERE list = @list), @item, @card)`,
      {
        list: plan.id,
        item: ensureItem(project, item).id,
        card: item.card ? JSON.stringify(item.card) : null,
      },
    )
  }
}

function save(project: Project, { events, lists, guidelines, golds, predictions }: Incoming): void {
  project.transaction(() => {
    for (const list of lists.values()) saveList(project, list)
    addEvents(project, events.values())
    for (const { item, prediction } of predictions.values()) {
      const row = [prediction.verdict, prediction.score, ensureItem(project, item).id]
      project.run('UPDATE items SET predicted = ?, score = ? WHERE id = ? AND predicted ISNULL', row)
    }
    addGuidelines(project, [...guidelines.values()])
    for (const { gold, labels } of golds.values()) addGold(project, gold, labels)
  })
}

/**
 * Reads and checks every file, and says what merging them would change. Nothing is written until `apply`,
 * which adds each file's corpus and other data whole, and then all the files' judgments in one transaction.
 */
export async function planMerge(project: Project, paths: readonly string[], onFile = (_index: number) => {}) {
  const incoming = new Incoming(project)
  const files: MergedFile[] = []
  for (const path of paths) {
    onFile(files.length)
    files.push(await withOther(path, (other) => readFile(project, incoming, path, other)))
  }
  const withData = files.filter(({ parts }) => parts.some(({ added }) => added > 0))
  const isEmpty = incoming.isEmpty && withData.length === 0
  const summary = {
    added: incoming.events.size,
    isEmpty,
    files,
    lists: incoming.lists.size,
    guidelines: incoming.guidelines.size,
    golds: incoming.golds.size,
    ...effectsOf(project, incoming),
  }
  async function apply({ isNew = false } = {}): Promise<void> {
    if (isEmpty) return
    if (!isNew) backUp(project, 'merge')
    for (const { path } of withData) {
      await withOther(path, async (other) => {
        for (const part of PARTS) await part.merge(project, other)
      })
    }
    save(project, incoming)
  }
  return { summary, apply }
}

export type MergeSummary = Awaited<ReturnType<typeof planMerge>>['summary']
