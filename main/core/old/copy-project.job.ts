import { backUp, saveCopy } from '../backups'
import { defineJob } from '../job'
import { readProject } from '../open'

/** Copies a project to `path`, or else among its backups. */
export default defineJob({
  name: 'copy-project',
  title: { en: 'Copying the project', ja: 'プロジェクトをコピー' },
  run: ({ project, path }: { project: string; path?: string }) =>
    readProject(project, (open) => {
      if (path === undefined) return { path: backUp(open, 'manual') }
      saveCopy(open, path)
      return { path }
    }),
})
