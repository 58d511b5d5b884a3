import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { saveCopy } from '../../../core/backups'
import { defineJob, reportWritten } from '../../../core/job'
import { readProject, withCopyOfProject, withProject } from '../../../core/open'
import type { Project } from '../../../core/project'
import { withTemporaryFolder } from '../../../formats/temporary-files'
import { isShard, planMerge } from '../merge/merge'

interface Input {
  project: string
  paths: string[]
  /** Only say what would change. */
  preview?: boolean
}

const READING = { en: 'Checking the files', ja: 'ファイルを確認しています' }
const SAVING = { en: 'Backing up, then merging', ja: 'バックアップしてからマージしています' }

/** A new project is a copy of the judged files, wherever they stand among shards. */
async function idAmong(paths: string[]): Promise<string> {
  const ids = []
  for (const path of paths) {
    const { id, shard } = await withCopyOfProject(path, (other) => ({ id: other.id, shard: isShard(other) }))
    if (!shard) return id
    ids.push(id)
  }
  return ids[0]!
}

export default defineJob({
  name: 'merge',
  title: { en: 'Merge', ja: 'マージ' },
  async run({ project: path, paths, preview = false }: Input, report) {
    const isNew = !existsSync(path)
    async function merge(project: Project) {
      const onFile = (index: number) => report({ stage: READING, fraction: index / paths.length })
      const { summary, apply } = await planMerge(project, paths, onFile)
      if (preview) return summary
      report({ stage: SAVING })
      await apply({ isNew, onWritten: reportWritten(report) })
      if (isNew) saveCopy(project, path)
      return summary
    }
    if (!isNew) return (preview ? readProject : withProject)(path, merge)
    // Built aside, so that a refused file leaves no empty project behind.
    const id = await idAmong(paths)
    return withTemporaryFolder((folder) =>
      withProject(join(folder, 'new.mekiki'), merge, { create: true, id }),
    )
  },
})
