import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { saveCopy } from '../../../core/backups'
import type { Catalog } from '../../../core/feature'
import { flag, inputFile } from '../../../core/inputs'
import { withCopyOfProject, withProject } from '../../../core/open'
import { job, type Printer } from '../../../core/operation'
import { Project } from '../../../core/project'
import { withTemporaryFolder } from '../../../formats/temporary-files'
import { isShard, type MergeSummary, planMerge } from './merge'

const READING = { en: 'Checking the files', ja: 'ファイルを確認しています' }

const SAVING = { en: 'Backing up, then merging', ja: 'バックアップしてからマージしています' }

/** A new project is a copy of the judged files, wherever they stand among shards. */
async function idAmong(paths: string[], catalog: Catalog): Promise<string> {
  const ids = []
  for (const path of paths) {
    const { id, shard } = await withCopyOfProject(path, catalog, (other) => ({
      id: other.id,
      shard: isShard(other),
    }))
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
  const owing = assignments.map(({ round, annotator, total, done, owed }) => ({
    round,
    annotator,
    total,
    done,
    owed,
  }))
  for (const rows of [annotators, owing].filter(({ length }) => length > 0)) {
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
        return out.json ? out.object(summary) : printSummary(summary, out)
      },
    },
  }),
}
