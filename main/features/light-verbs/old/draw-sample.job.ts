import { defineJob } from '../../../core/job'
import { withProject } from '../../../core/open'
import { drawSample, type SamplePlan } from '../samples'

export default defineJob({
  name: 'draw-sample',
  title: { en: 'Drawing a sample', ja: 'サンプルの抽出' },
  run: ({ project, ...plan }: SamplePlan & { project: string }) =>
    withProject(project, (open) => drawSample(open, plan)),
})
