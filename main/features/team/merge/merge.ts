import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { backUp, saveCopy } from '../../../core/backups'
import type { Catalog } from '../../../core/feature'
import { flag, inputFile } from '../../../core/inputs'
import { logRevision } from '../../../core/log/items'
import {
  inWritingOrder,
  listChanges,
  logChanges,
  stageAndApply,
  type StagedChange,
} from '../../../core/log/staged'
import { withCopyOfProject, withProject } from '../../../core/open'
import { job, type Printer, type ReportProgress } from '../../../core/operation'
import type { Project } from '../../../core/project'
import { isBlindFile } from '../../../core/review/kinds'
import { allLists } from '../../../core/review/lists'
import { sum } from '../../../engine/collections'
import { UserError } from '../../../engine/user-error'
import { withTemporaryFolder } from '../../../formats/temporary-files'
import { corpusRevision } from '../../corpus/counts'
import { flatCheckRows } from '../checks/report'
import { effectsOf } from './effects'
import { Incoming } from './incoming'

/** Imported apart from the rest of a corpus, and never judged. */
const isShard = (other: Project) =>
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

/** Results that stay in the file, by kind: running the work again gives them here. */
function runsLeftBehind(project: Project, other: Project): { kind: string; runs: number }[] {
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

function readFile(project: Project, incoming: Incoming, path: string, other: Project) {
  checkKinship(project, other)
  const assignee = other.setting('assignee')
  // First, as it checks the questions that the answers are read by.
  const parts = project.catalog.parts
    .map((part) => ({ title: part.title, kept: 0, ...part.preview(project, other) }))
    .filter(({ added, kept }) => added + kept > 0)
  return {
    path,
    assignee: typeof assignee === 'string' ? assignee : null,
    /** Answers that neither the project nor an earlier file has. */
    added: incoming.read(other),
    parts,
    leftBehind: runsLeftBehind(project, other),
  }
}

/** Lists come first, so that no model sees an answer before it knows that the item is in a test sample. */
function* changesOf(incoming: Incoming): Generator<StagedChange> {
  const { events, rosterChanges, lists, guidelines, golds, predictions } = incoming
  for (const { plan, items } of lists.values()) yield* listChanges(plan, [...items.values()])
  if (rosterChanges.size > 0) yield { type: 'roster', changes: [...rosterChanges.values()] }
  yield { type: 'guidelines', versions: [...guidelines.values()] }
  yield* logChanges(inWritingOrder([...events.values()], ({ item }) => item))
  for (const predicted of predictions.values()) yield { type: 'prediction', ...predicted }
  for (const frozen of golds.values()) yield { type: 'gold', ...frozen }
}

/**
 * Reads and checks every file, and says what merging them would change. Nothing is written until `apply`,
 * which adds each file's corpus and other data whole, and then all the files' judgments as one staged change.
 */
async function planMerge(project: Project, paths: readonly string[], onFile = (_index: number) => {}) {
  const incoming = new Incoming(project)
  const files: ReturnType<typeof readFile>[] = []
  for (const path of paths) {
    onFile(files.length)
    files.push(
      await withOther(project, path, (other) =>
        project.reading(() => other.reading(() => readFile(project, incoming, path, other))),
      ),
    )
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
    checkAnswers: incoming.checks.addedAnswers,
    ...project.reading(() => effectsOf(project, incoming)),
  }
  async function apply({ isNew, report }: { isNew: boolean; report: ReportProgress }): Promise<void> {
    if (isEmpty) return
    if (!isNew) backUp(project, 'merge', paths)
    for (const { path } of withData) {
      await withOther(project, path, async (other) => {
        for (const part of project.catalog.parts) await part.merge(project, other)
      })
    }
    incoming.checks.save()
    await stageAndApply(project, changesOf(incoming), report)
  }
  return { summary, apply }
}

export type MergeSummary = Awaited<ReturnType<typeof planMerge>>['summary']

const READING = { en: 'Checking the files', ja: 'ファイルを確認しています' }

const SAVING = { en: 'Backing up, then merging', ja: 'バックアップしてからマージしています' }

/** A new project is a copy of the judged files, wherever they stand among shards. */
async function idAmong(paths: string[], catalog: Catalog): Promise<string> {
  const ids = []
  for (const path of paths) {
    const [id, shard] = await withCopyOfProject(path, catalog, (other) => [other.id, isShard(other)] as const)
    if (!shard) return id
    ids.push(id)
  }
  return ids[0]!
}

function noteLeftovers({ files, annotators, setAside }: MergeSummary, out: Printer): void {
  for (const { path, parts, leftBehind } of files) {
    for (const { title, added, kept } of parts) {
      if (added > 0) out.note(`${path}: new ${title.en}: ${added}`)
      if (kept > 0) out.note(`${path}: ${title.en} that differ, where the project's are kept: ${kept}`)
    }
    for (const { kind, runs } of leftBehind) out.note(`${path}: ${kind} results that are not merged: ${runs}`)
  }
  for (const person of setAside)
    out.note(`${person} is set aside, so their answers are kept and count nowhere`)
  for (const { annotator, conflicts } of annotators.filter((each) => each.conflicts > 0)) {
    out.note(
      `items that ${annotator} answered differently on two copies: ${conflicts}; see "mekiki adjudicate"`,
    )
  }
}

async function printSummary(summary: MergeSummary, out: Printer): Promise<void> {
  const { added, labelsChanged, lists, guidelines, golds, rosterChanges, annotators, assignments } = summary
  await out.object({ added, labelsChanged, lists, guidelines, golds, rosterChanges })
  const owing = assignments.map(({ id: _id, blind: _blind, ...row }) => row)
  for (const rows of [annotators, owing, flatCheckRows(summary.checks)].filter(({ length }) => length > 0)) {
    await out.lines([''])
    await out.rows(rows)
  }
}

export default {
  merge: job({
    title: { en: 'Merge', ja: 'マージ' },
    access: 'create',
    input: { files: z.array(inputFile).min(1), dryRun: flag('show what would change, and change nothing') },
    async run({ projectPath, loadCatalog, open, report }, { files, dryRun }) {
      const isNew = !existsSync(projectPath!)
      async function merge(project: Project) {
        const { summary, apply } = await planMerge(project, files, (index) =>
          report({ stage: READING, fraction: index / files.length }),
        )
        if (dryRun) return summary
        report({ stage: SAVING })
        await apply({ isNew, report })
        if (isNew) saveCopy(project, projectPath!)
        return summary
      }
      if (!isNew) return merge(await open())
      // Built aside, so that a refused file leaves no empty project behind.
      const catalog = await loadCatalog()
      const options = { catalog, create: true, id: await idAmong(files, catalog) }
      return withTemporaryFolder((folder) => withProject(join(folder, 'new.mekiki'), options, merge))
    },
    command: {
      name: 'merge',
      description:
        'merge returned files, copies or corpus shards into a project, in any order; the project is made if it is missing',
      arguments: ['files'],
      print(summary, out) {
        noteLeftovers(summary, out)
        return out.json
          ? out.object({ ...summary, checks: flatCheckRows(summary.checks) })
          : printSummary(summary, out)
      },
    },
  }),
}
