import { freezeGold } from '../../../core/gold'
import { defineJob } from '../../../core/job'
import { withProject } from '../../../core/open'
import type { Scope } from '../../../core/review/scope'

export default defineJob({
  name: 'freeze-gold',
  title: { en: 'Freezing the gold', ja: '正解データの確定' },
  run: ({ project, name, ...scope }: Scope & { project: string; name: string }) =>
    withProject(project, (open) => freezeGold(open, name, scope)),
})
