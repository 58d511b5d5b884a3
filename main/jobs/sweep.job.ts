import { withProject } from '../project/open'
import { sweepRuns } from '../project/runs'
import { defineJob } from './job'

/** Opening the project also completes any intake that was left. */
export default defineJob({
  name: 'sweep',
  title: { en: 'Clearing up', ja: '後片付け' },
  run: ({ project }: { project: string }) => withProject(project, sweepRuns),
})
