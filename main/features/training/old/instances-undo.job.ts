import { defineJob, reportWritten } from '../../../core/job'
import { undoInBulk } from '../../../core/log/staged'
import { withProject } from '../../../core/open'
import { MARKS_QUEUE } from '../review/mark'

export default defineJob({
  name: 'instances-undo',
  title: { en: 'Undo decisions', ja: '判定の取り消し' },
  run: ({ project: path, annotator }: { project: string; annotator: string }, report) =>
    withProject(path, async (project) => ({
      undone: await undoInBulk(project, { annotator, queue: MARKS_QUEUE }, reportWritten(report)),
    })),
})
