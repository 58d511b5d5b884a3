import { defineConfig } from 'vitest/config'

const common = { setupFiles: 'test/support/private-home.ts', hookTimeout: 120_000 }

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          ...common,
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: ['test/install'],
          testTimeout: 180_000,
        },
      },
      // These need the npm registry, and on Node 20 they compile SQLite.
      { test: { ...common, name: 'install', include: ['test/install/*.test.ts'], testTimeout: 1_200_000 } },
    ],
  },
})
