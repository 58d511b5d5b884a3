import { execFileSync } from 'node:child_process'
import { readFileSync, symlinkSync } from 'node:fs'
import { createRequire } from 'node:module'
import { resolve } from 'node:path'
import { expect, test, vi } from 'vitest'
import { parse } from 'yaml'
import { scratch } from '../support/vitest'
import { expectEachJobToWork } from './jobs'

test.runIf(process.platform === 'linux')(
  'the packaged app holds everything that the main job needs',
  async () => {
    const folder = scratch()
    for (const name of ['electron', 'version', 'resources/placeholder'])
      folder.write(`placeholders/${name}`, '')
    // Fuses are set in the binary, which a placeholder is not.
    const { electronFuses: _, ...settings } = parse(readFileSync('electron-builder.yml', 'utf8'))
    const directories = { ...settings.directories, output: folder.path('dist') }
    const config = folder.write(
      'builder.json',
      JSON.stringify({ ...settings, directories, electronDist: folder.path('placeholders') }),
    )
    execFileSync('npx', ['electron-builder', '--linux', '--dir', '--x64', '--config', config], {
      stdio: 'inherit',
    })

    const archive = folder.path('dist/linux-unpacked/resources/app.asar')
    const { listPackage } = createRequire(import.meta.url)('@electron/asar')
    const files = listPackage(archive)
    expect(files).toEqual(
      expect.arrayContaining([
        '/package.json',
        '/out/main/index.js',
        '/out/preload/index.cjs',
        '/node_modules/better-sqlite3/prebuilds/linux-x64.node',
      ]),
    )
    expect(files.filter((file) => /^\/node_modules\/(electron|better-sqlite3-node20)$/.test(file))).toEqual(
      [],
    )
    expect(readFileSync(`${archive}.unpacked/out/NOTICES.txt`, 'utf8')).toMatch(
      /Nara Institute of Science[^]*react/,
    )

    // Node 20 needs the older SQLite driver, which Electron does not; it is lent that and nothing else.
    symlinkSync(
      resolve('node_modules/better-sqlite3-node20'),
      folder.path('placeholders/better-sqlite3-node20'),
    )
    vi.stubEnv('NODE_PATH', folder.path('placeholders'))
    await expectEachJobToWork(`${archive}.unpacked/out/main/cli.js`, folder)
  },
)
