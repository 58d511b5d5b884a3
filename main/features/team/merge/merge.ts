import { backUp } from '../../../core/backups'
import type { PartChange } from '../../../core/feature'
import { logRevision } from '../../../core/log/items'
import { eventsChange, stageAndApply, type StagedChange } from '../../../core/log/staged'
import { withCopyOfProject } from '../../../core/open'
import type { ReportProgress } from '../../../core/operation'
import type { Project } from '../../../core/project'
import { isBlindFile } from '../../../core/review/kinds'
import { allLists } from '../../../core/review/lists'
import { sum } from '../../../engine/collections'
import { type Localized, UserError } from '../../../engine/user-error'
import { corpusRevision } from '../../corpus/counts'
import { effectsOf } from './effects'
import { Incoming } from './incoming'

export interface MergedFile {
  path: string
  assignee: string | null
  /** Answers that neither the project nor an earlier file has. */
  added: number
  parts: (Required<PartChange> & { title: Localized })[]
  /** Results that stay in the file, by kind: running the work again gives them here. */
  leftBehind: { kind: string; runs: number }[]
}

/** Imported apart from the rest of a corpus, and never judged. */
export const isShard = (other: Project) =>
  corpusRevision(other) > 0 && logRevision(other) === 0 && allLists(other).length === 0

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
  const carried = project.catalog.parts.flatMap(({ runKinds = [] }) => runKinds)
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
const withOther = <Result>(
  project: Project,
  path: string,
  work: (other: Project) => Result | Promise<Result>,
) =>
  withCopyOfProject(path, project.catalog, async (other) => {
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
    parts: project.catalog.parts
      .map((part) => ({ title: part.title, kept: 0, ...part.preview(project, other) }))
      .filter(({ added, kept }) => added + kept > 0),
    leftBehind: runsLeftBehind(project, other),
  }
}

/** Lists come first, so that no model sees an answer before it knows that the item is in a test sample. */
function* changesOf({
  events,
  rosterChanges,
  lists,
  guidelines,
  golds,
  predictions,
}: Incoming): Generator<StagedChange> {
  for (const { plan, items } of lists.values()) {
    yield { type: 'list', plan, items: [] }
    for (const item of items.values()) yield { type: 'list', plan, items: [item] }
  }
  if (rosterChanges.size > 0) yield { type: 'roster', changes: [...rosterChanges.values()] }
  yield { type: 'guidelines', versions: [...guidelines.values()] }
  for (const itemEvents of events.values()) yield eventsChange(itemEvents)
  for (const predicted of predictions.values()) yield { type: 'prediction', ...predicted }
  for (const frozen of golds.values()) yield { type: 'gold', ...frozen }
}

/**
 * Reads and checks every file, and says what merging them would change. Nothing is written until `apply`,
 * which adds each file's corpus and other data whole, and then all the files' judgments as one staged change.
 */
export async function planMerge(project: Project, paths: readonly string[], onFile = (_index: number) => {}) {
  const incoming = new Incoming(project)
  const files: MergedFile[] = []
  for (const path of paths) {
    onFile(files.length)
    files.push(await withOther(project, path, (other) => readFile(project, incoming, path, other)))
  }
  const withData = files.filter(({ parts }) => parts.some(({ added }) => added > 0))
  const isEmpty = incoming.isEmpty && withData.length === 0
  const summary = {
    added: sum(files.map(({ added }) => added)),
    isEmpty,
    files,
    lists: incoming.lists.size,
    guidelines: incoming.guidelines.size,
    golds: incoming.golds.size,
    rosterChanges: incoming.rosterChanges.size,
    ...effectsOf(project, incoming),
  }
  async function apply({ isNew, report }: { isNew: boolean; report: ReportProgress }): Promise<void> {
    if (isEmpty) return
    if (!isNew) backUp(project, 'merge')
    for (const { path } of withData) {
      await withOther(project, path, async (other) => {
        for (const part of project.catalog.parts) await part.merge(project, other)
      })
    }
    await stageAndApply(project, changesOf(incoming), report)
  }
  return { summary, apply }
}

export type MergeSummary = Awaited<ReturnType<typeof planMerge>>['summary']
