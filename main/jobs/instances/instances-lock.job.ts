import { lockTestSet } from '../../project/instances/test-set'
import { withProject } from '../../project/open'
import { defineJob } from '../job'

export default defineJob({
  name: 'instances-lock',
  title: { en: 'Lock a test set', ja: 'テストセットの固定' },
  run: ({ project: path, ...plan }: { project: string; size?: number; seed: number }) =>
    withProject(path, (project) => ({ locked: lockTestSet(project, plan) })),
})
