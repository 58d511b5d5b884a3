import { MARKS_QUEUE } from '../../project/instances/mark'
import { undoInBulk } from '../../project/log/bulk'
import { withProject } from '../../project/open'
import { defineJob, reportWritten } from '../job'

export default defineJob({
  name: 'instances-undo',
  title: { en: 'Undo decisions', ja: '判定の取り消し' },
  run: ({ project: path, annotator }: { project: string; annotator: string }, report) =>
    withProject(path, async (project) => ({
      undone: await undoInBulk(project, { annotator, queue: MARKS_QUEUE }, reportWritten(report)),
    })),
})
