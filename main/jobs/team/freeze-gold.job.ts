import { withProject } from '../../project/open'
import { freezeGold } from '../../project/team/gold'
import type { Scope } from '../../project/team/scope'
import { defineJob } from '../job'

export default defineJob({
  name: 'freeze-gold',
  title: { en: 'Freezing the gold', ja: '正解データの確定' },
  run: ({ project, name, ...scope }: Scope & { project: string; name: string }) =>
    withProject(project, (open) => freezeGold(open, name, scope)),
})
