import { saveCopy } from '../project/backups'
import { withCopyOfProject } from '../project/open'
import { defineJob } from './job'

/** Restores to a new file, so that answers given since the backup are not lost with the old one. */
export default defineJob({
  name: 'restore-backup',
  title: { en: 'Restoring a backup', ja: 'バックアップを復元' },
  async run({ backup, path }: { backup: string; path: string }) {
    await withCopyOfProject(backup, (project) => saveCopy(project, path))
    return { path }
  },
})
