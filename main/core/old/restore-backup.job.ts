import { saveCopy } from '../backups'
import { defineJob } from '../job'
import { withCopyOfProject } from '../open'

/** Restores to a new file, so that answers given since the backup are not lost with the old one. */
export default defineJob({
  name: 'restore-backup',
  title: { en: 'Restoring a backup', ja: 'バックアップを復元' },
  async run({ backup, path }: { backup: string; path: string }) {
    await withCopyOfProject(backup, (project) => saveCopy(project, path))
    return { path }
  },
})
