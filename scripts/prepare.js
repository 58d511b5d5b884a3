// Builds Mekiki after `npm ci`, before `npm pack`, and when it is installed from a git URL.
import { execSync } from 'node:child_process'
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs'
import { join } from 'node:path'

const { npm_config_global: global, npm_config_location: _, ...env } = process.env
const run = (command) => execSync(command, { env, stdio: ['ignore', process.stderr, process.stderr] })

// For `npm install -g git+…`, npm prepares its clone as if that were a global install too: it skips the
// build tools, and leaves a link to the clone, soon deleted, where the package has to go (npm/cli#8440).
// The one entry in `bundleDependencies` makes it finish this before it installs anything under that link.
if (global === 'true' && !existsSync('node_modules/electron-vite')) {
  const destination = join(execSync('npm root --global', { encoding: 'utf8' }).trim(), 'mekiki')
  const isLink = lstatSync(destination, { throwIfNoEntry: false })?.isSymbolicLink()
  if (isLink && realpathSync(destination) === realpathSync('.')) {
    unlinkSync(destination)
    mkdirSync(destination)
  }
  run('npm ci --include=dev --ignore-scripts')
}
run('npm run build')
