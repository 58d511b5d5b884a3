import { defineJob } from '../../../core/job'
import { withProject } from '../../../core/open'
import { retireRun, sweepRuns } from '../../../core/runs'
import { UserError } from '../../../engine/user-error'
import { instanceFiles } from '../data/instances'

/** Decisions on the file's instances stay in the log, and apply again if it is added again. */
export default defineJob({
  name: 'instances-remove',
  title: { en: 'Remove instances', ja: '事例の削除' },
  run: ({ project: path, file }: { project: string; file: number }) =>
    withProject(path, async (project) => {
      const found = instanceFiles(project).find(({ id }) => id === file)
      if (!found)
        throw new UserError(`there is no file number ${file}`, `番号 ${file} のファイルはありません`)
      retireRun(project, file)
      await sweepRuns(project)
      return { removed: found.result.added }
    }),
})
