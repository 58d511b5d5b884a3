import { withProject } from '../../project/open'
import { drawSample, type SamplePlan } from '../../project/paraphrase/samples'
import { defineJob } from '../job'

export default defineJob({
  name: 'draw-sample',
  title: { en: 'Drawing a sample', ja: 'サンプルの抽出' },
  run: ({ project, ...plan }: SamplePlan & { project: string }) =>
    withProject(project, (open) => drawSample(open, plan)),
})
