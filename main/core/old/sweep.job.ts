import { defineJob } from '../job'
import { withProject } from '../open'
import { sweepRuns } from '../runs'

/** Opening the project also completes any intake that was left. */
export default defineJob({
  name: 'sweep',
  title: { en: 'Clearing up', ja: '後片付け' },
  run: ({ project }: { project: string }) => withProject(project, sweepRuns),
})
