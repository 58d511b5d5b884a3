// Node 20 needs the older SQLite driver, which has to be fetched or compiled; the newer one ships prebuilt.
// `allowScripts` cannot tell the two apart in a lockfile without URLs, so it denies both and this runs the one.
import { execSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'

function driverFolder() {
  try {
    return dirname(createRequire(import.meta.url).resolve('better-sqlite3-node20/package.json'))
  } catch {
    // npm also runs this in a fresh git clone, before there are any packages.
    return undefined
  }
}

const folder = Number(process.versions.napi) < 10 ? driverFolder() : undefined
if (folder && !existsSync(join(folder, 'build/Release/better_sqlite3.node'))) {
  console.error('Building SQLite for Node 20, which takes a minute or two.')
  execSync('npm run install', {
    cwd: folder,
    env: { JOBS: 'max', ...process.env },
    stdio: 'pipe',
    maxBuffer: 2 ** 26,
  })
}
