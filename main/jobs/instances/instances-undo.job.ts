import { MARKS_QUEUE } from '../../project/instances/mark'
import { undoLastAction } from '../../project/log/record'
import { withProject } from '../../project/open'
import { defineJob } from '../job'

export default defineJob({
  name: 'instances-undo',
  title: { en: 'Undo decisions', ja: '判定の取り消し' },
  run: ({ project: path, annotator }: { project: string; annotator: string }) =>
    withProject(path, (project) => ({
      undone: undoLastAction(project, { annotator, queue: MARKS_QUEUE }).length,
    })),
})
