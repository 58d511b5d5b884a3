// Users work offline, so Electron's binary is fetched at install and never at start.
// Without it Mekiki serves its workbench to a browser, so a failure here does not fail the install.
import { spawnSync } from 'node:child_process'
import { createRequire } from 'node:module'

const LIMIT_MS = 5 * 60_000

const { env } = process
const settings = {
  // Electron's installer heeds proxy variables only when told to, and knows nothing of npm's settings.
  ELECTRON_GET_USE_PROXY: '1',
  HTTPS_PROXY: env.HTTPS_PROXY || env.npm_config_https_proxy || env.npm_config_proxy,
  NO_PROXY: env.NO_PROXY || env.npm_config_noproxy,
  // Of any failure to connect it says only "fetch failed". Node's log has the reason.
  NODE_DEBUG: 'fetch',
}

function fetchElectron() {
  const installer = createRequire(import.meta.url).resolve('electron/install.js')
  const { status, stderr, error } = spawnSync(process.execPath, [installer], {
    env: { ...env, ...settings },
    encoding: 'utf8',
    timeout: LIMIT_MS,
  })
  if (status === 0) return
  if (error?.code === 'ETIMEDOUT') throw new Error('the download took too long')
  const cause = / errored - (.+)/.exec(stderr) ?? /^\w*Error\b.*?: (.+)/m.exec(stderr)
  throw error ?? new Error(cause?.[1] ?? stderr.trim())
}

try {
  if (!env.ELECTRON_SKIP_BINARY_DOWNLOAD) fetchElectron()
} catch (error) {
  console.error(`Electron could not be fetched: ${error.message.split('\n', 1)[0]}`)
  console.error('Mekiki will open in a browser instead of its own window.')
}
