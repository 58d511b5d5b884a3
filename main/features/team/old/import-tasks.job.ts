import { basename } from 'node:path'
import { defineJob, reportWritten } from '../../../core/job'
import { withProject } from '../../../core/open'
import { UserError } from '../../../engine/user-error'
import { loadTaskFormat, type ReadFormat } from '../../../formats/interchange/formats'
import { refuseRejected } from '../../../formats/table/rejections'
import { inputName } from '../../../formats/text/bytes'
import { receiveTasks } from '../interchange/receive'

export interface ImportInput {
  project: string
  path: string
  format: ReadFormat
  /** Whose answers they are, where the file names no one. */
  annotator?: string
  encoding?: string
}

export default defineJob({
  name: 'import-tasks',
  title: { en: 'Importing from another tool', ja: '他のツールからの読み込み' },
  async run({ project, path, format, annotator, encoding }: ImportInput, report) {
    const file = inputName(path)
    report({ stage: { en: 'Reading the file', ja: 'ファイルを読んでいます' } })
    const { tasks, rejected } = await (await loadTaskFormat[format]()).read(path, { encoding })
    if (tasks.length === 0) {
      refuseRejected({ file, rejected })
      throw new UserError(`it holds no ${format} task`, `${format} 形式のタスクがありません`).at(file)
    }
    for (const answer of tasks.flatMap(({ answers }) => answers)) answer.annotator ??= annotator
    report({ stage: { en: 'Preparing the items', ja: '項目を準備しています' } })
    const added = await withProject(
      project,
      (open) => receiveTasks(open, basename(file), tasks, rejected, reportWritten(report)),
      {
        create: true,
      },
    )
    return { ...added, file, rejected: rejected.sort((a, b) => a.line - b.line) }
  },
})
