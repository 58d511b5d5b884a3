import { defineJob, reportWritten } from '../../../core/job'
import { withProject } from '../../../core/open'
import type { InstanceFilter } from '../review/listing'
import { type Mark, markByFilter } from '../review/mark'

interface Input {
  project: string
  annotator: string
  filter: InstanceFilter
  mark: Mark
}

export default defineJob({
  name: 'instances-decide',
  title: { en: 'Decide by filter', ja: '絞り込んだ事例の一括判定' },
  run: ({ project: path, annotator, filter, mark }: Input, report) =>
    withProject(path, (project) => markByFilter(project, annotator, filter, mark, reportWritten(report))),
})
