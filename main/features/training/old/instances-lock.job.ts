import { defineJob } from '../../../core/job'
import { withProject } from '../../../core/open'
import { lockTestSet } from '../data/roles'

export default defineJob({
  name: 'instances-lock',
  title: { en: 'Lock a test set', ja: 'テストセットの固定' },
  run: ({ project: path, ...plan }: { project: string; size?: number; seed: number }) =>
    withProject(path, (project) => ({ locked: lockTestSet(project, plan) })),
})
