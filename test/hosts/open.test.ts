import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, readdirSync, readFileSync } from 'node:fs'
import { afterEach, expect, test, vi } from 'vitest'
import { runDesktop } from '../../main/hosts/cli/electron'
import { MEKIKI, mekiki } from '../support/cli'
import { scratch } from '../support/vitest'

const isLinux = process.platform === 'linux'
afterEach(() => vi.unstubAllEnvs())

function standIn(folder, script: string) {
  vi.stubEnv('DISPLAY', ':0')
  const path = folder.write('electron', `#!/bin/sh\n${script}\n`)
  chmodSync(path, 0o755)
  return path
}

test.runIf(isLinux)('without a display it says so, and serves the workbench instead', async () => {
  const env = { ...process.env, DISPLAY: '', WAYLAND_DISPLAY: '' }
  const child = spawn(process.execPath, [MEKIKI, scratch().path('new.mekiki')], { env })
  const [[note], [url]] = await Promise.all([once(child.stderr, 'data'), once(child.stdout, 'data')])
  expect(String(note)).toContain('there is no display')
  expect((await fetch(String(url))).status).toBe(200)
  child.kill()
  expect(await once(child, 'close')).toEqual([0, null])
})

test.runIf(isLinux)('starts Electron on the package and the project', async () => {
  const folder = scratch()
  vi.stubEnv('ELECTRON_RUN_AS_NODE', '1')
  const binary = standIn(folder, `echo "$ELECTRON_RUN_AS_NODE|$@" > ${folder.path('called')}`)
  expect(await runDesktop('/data/a.mekiki', binary)).toBeUndefined()
  expect(readFileSync(folder.path('called'), 'utf8').replace(' --no-sandbox', '')).toBe(
    `|${process.cwd()}/ /data/a.mekiki\n`,
  )
})

test.runIf(isLinux)('names a blocked sandbox as the reason that Electron did not start', async () => {
  const binary = standIn(scratch(), 'echo "FATAL: The SUID sandbox helper binary was found" >&2; exit 133')
  expect(await runDesktop(undefined, binary)).toContain("blocks Electron's sandbox")
})

test('a mistyped command makes no project', () => {
  const folder = scratch()
  const { status, stderr } = mekiki([folder.path('candidats')])
  expect([status, readdirSync(folder.root)]).toEqual([1, []])
  expect(stderr).toContain('neither a command nor')
})
