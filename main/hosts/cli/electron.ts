import { spawn } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { text } from 'node:stream/consumers'
import { packageFile } from '../../formats/package-files'

/** A failure this soon is one of starting. */
const STARTING_MS = 10_000

export const hasDisplay = () =>
  process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)

/** Electron's binary, found without importing its package, which would try to download it. */
export function electronPath(): string | undefined {
  try {
    const folder = dirname(createRequire(import.meta.url).resolve('electron/package.json'))
    const path = join(folder, 'dist', readFileSync(join(folder, 'path.txt'), 'utf8'))
    return existsSync(path) ? path : undefined
  } catch {
    return undefined
  }
}

/** Chromium's sandbox cannot run as root. */
export const sandboxFlags = () => (process.getuid?.() === 0 ? ['--no-sandbox'] : [])

/** Runs the desktop app until it is closed. If it cannot start, says why. */
export async function runDesktop(
  project: string | undefined,
  binary = electronPath(),
): Promise<string | undefined> {
  if (!hasDisplay()) return 'there is no display'
  if (!binary)
    return 'Electron is not installed (run "node scripts/fetch-electron.js" in Mekiki\'s folder when online)'
  // Some editors' terminals set this, and Electron would then run as plain Node.
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env
  const startedAt = performance.now()
  const child = spawn(binary, [packageFile('.'), ...sandboxFlags(), ...(project ? [project] : [])], {
    env,
    stdio: ['ignore', 'ignore', 'pipe'],
  })
  const ended = new Promise((resolve) => child.on('error', resolve).on('close', resolve))
  const [log, status] = await Promise.all([text(child.stderr), ended])
  if (status === 0) return undefined
  if (performance.now() - startedAt > STARTING_MS) throw new Error('the desktop app ended unexpectedly')
  return /sandbox/i.test(log)
    ? "this system blocks Electron's sandbox (see docs/install.md)"
    : `Electron did not start (${log.trim().split('\n', 1)[0]})`
}
