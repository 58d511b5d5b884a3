// Users work offline, so Electron's binary is fetched at install and never at start.
// Without it Mekiki serves its workbench to a browser, so a failure here does not fail the install.
import { spawnSync } from 'node:child_process'
import { createRequire } from 'node:module'

const LIMIT_MS = 5 * 60_000

try {
  const installer = createRequire(import.meta.url).resolve('electron/install.js')
  if (!process.env.ELECTRON_SKIP_BINARY_DOWNLOAD) {
    const { status } = spawnSync(process.execPath, [installer], { stdio: 'ignore', timeout: LIMIT_MS })
    if (status !== 0) throw new Error('the download failed')
  }
} catch {
  console.error('Electron could not be fetched. Mekiki will open in a browser instead of its own window.')
}
