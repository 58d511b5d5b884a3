import { readdirSync } from 'node:fs'
import { basename, resolve } from 'node:path'
import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'

const workers = readdirSync('main', { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.worker.ts'))
  .map((file) => [basename(file, '.ts'), resolve('main', file)] as const)

export default defineConfig({
  main: {
    // Rolldown then strips the types itself, and inlines the const enums that the parser tests for every word.
    oxc: false,
    build: {
      target: 'node20',
      rolldownOptions: {
        input: {
          index: resolve('main/index.ts'),
          cli: resolve('main/cli/main.ts'),
          ...Object.fromEntries(workers),
        },
        external: ['better-sqlite3-node20'],
        // Flat, so that every chunk is as far from the package root as main/formats/package-files.ts.
        output: { format: 'es', entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  preload: {
    build: {
      rolldownOptions: {
        input: resolve('preload/index.ts'),
        // A sandboxed preload has to be one CommonJS file.
        output: { format: 'cjs', entryFileNames: 'index.cjs' },
      },
    },
  },
  renderer: {
    root: 'renderer',
    plugins: [react()],
    build: {
      minify: true,
      assetsInlineLimit: 0,
      chunkSizeWarningLimit: 1500,
      rolldownOptions: { input: resolve('renderer/index.html') },
    },
  },
})
