import { backUp } from '../../../core/backups'
import { logVersion } from '../../../core/log/items'
import { eventsStep, type OnWritten, type Step, takeIn } from '../../../core/log/staged'
import { withCopyOfProject } from '../../../core/open'
import type { Project } from '../../../core/project'
import { isBlindFile } from '../../../core/review/kinds'
import { allLists } from '../../../core/review/lists'
import { type Localized, UserError } from '../../../engine/user-error'
import { corpusVersion } from '../../corpus/counts'
import { corpusPart } from '../../corpus/old/corpus.part'
import { lexiconPart } from '../../light-verbs/old/lexicon.part'
import { rankingsPart } from '../../ranking/rankings'
import { instancesPart } from '../../training/data/merge'
import type { PartChange, ProjectPart } from './contract'
import { effectsOf } from './effects'
import { Incoming } from './incoming'

const PARTS: ProjectPart[] = [instancesPart, rankingsPart, corpusPart, lexiconPart]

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

/** Lists come first, so that no model sees an answer before it knows that the item is in a test sample. */
function* stepsOf({ events, lists, guidelines, golds, predictions }: Incoming): Generator<Step> {
  for (const { plan, items } of lists.values()) {
    yield ['addList', plan, []]
    for (const item of items.values()) yield ['addList', plan, [item]]
  }
  yield ['addGuidelines', [...guidelines.values()]]
  for (const itemEvents of events.values()) yield eventsStep(itemEvents)
  for (const { item, prediction } of predictions.values()) yield ['fillPrediction', item, prediction]
  for (const { gold, labels } of golds.values()) yield ['addGold', gold, labels]
}

/**
 * Reads and checks every file, and says what merging them would change. Nothing is written until `apply`,
 * which adds each file's corpus and other data whole, and then all the files' judgments as one intake.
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
    added: incoming.eventIds.size,
    isEmpty,
    files,
    lists: incoming.lists.size,
    guidelines: incoming.guidelines.size,
    golds: incoming.golds.size,
    ...effectsOf(project, incoming),
  }
  async function apply({
    isNew = false,
    onWritten,
  }: { isNew?: boolean; onWritten?: OnWritten } = {}): Promise<void> {
    if (isEmpty) return
    if (!isNew) backUp(project, 'merge')
    for (const { path } of withData) {
      await withOther(path, async (other) => {
        for (const part of PARTS) await part.merge(project, other)
      })
    }
    await takeIn(project, stepsOf(incoming), onWritten)
  }
  return { summary, apply }
}

export type MergeSummary = Awaited<ReturnType<typeof planMerge>>['summary']
