// Run as a process, to be killed: takes a project to a made-up next format that rewrites every event.
import { shippedMigrations } from '../../main/core/format'
import { openProject } from './project'

const NEXT_FORMAT =
  'CREATE TABLE moved AS SELECT * FROM events; UPDATE events SET guideline = hex(randomblob(50));'

process.stdout.write('migrating\n', () => {
  openProject(process.argv[2], { migrations: [...shippedMigrations(), NEXT_FORMAT] }).close()
})
