import { readdirSync, readFileSync } from 'node:fs'
import { defineConfig } from 'vitest/config'

const common = { setupFiles: 'test/support/private-home.ts', hookTimeout: 120_000, testTimeout: 180_000 }

const unit = readdirSync('test', { recursive: true, encoding: 'utf8' })
  .map((file) => `test/${file.replaceAll('\\', '/')}`)
  .filter((file) => file.endsWith('.test.ts') && !file.startsWith('test/install/'))

const startsMekiki = (file: string) =>
  /support\/(cli|server)|fake-electron|child_process/.test(readFileSync(file, 'utf8'))

export default defineConfig({
  test: {
    projects: [
      { test: { ...common, name: 'unit', include: unit } },
      // Those of the unit tests that start no process, without the public data.
      {
        test: {
          ...common,
          name: 'quick',
          include: unit.filter((file) => !startsMekiki(file)),
          env: { MEKIKI_DATA: 'none' },
        },
      },
      // These need the npm registry, and on Node 20 they compile SQLite.
      { test: { ...common, name: 'install', include: ['test/install/*.test.ts'], testTimeout: 1_200_000 } },
    ],
  },
})
