import { defineJob } from '../../../core/job'
import { withProject } from '../../../core/open'
import { assign, type AssignPlan } from '../assign/assign'

const STAGE = { en: "Writing each annotator's file", ja: '判定者ごとのファイルを書き出しています' }

export default defineJob({
  name: 'assign',
  title: { en: 'Assignment', ja: '割り当て' },
  run: ({ project, folder, plan }: { project: string; folder: string; plan: AssignPlan }, report) =>
    withProject(project, (open) =>
      assign(open, plan, folder, (fraction) => report({ stage: STAGE, fraction })),
    ),
})
