import { readdirSync } from 'node:fs'
import { basename, resolve } from 'node:path'
import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'

const workers = readdirSync('main', { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.worker.ts'))
  .map((file) => [basename(file, '.ts'), resolve('main', file)] as const)

/** Collected by scripts/notices.ts. */
const license = { fileName: 'licenses.md' }

/** Each file costs a command a third of a millisecond to load, so what is nearly always needed together is joined. */
const CHUNKS = Object.entries({
  start:
    /main.(core.(operation|inputs|perform|feature|project-file|threads)|engine.(collections|user-error|random|int-list|parse-number|text.folding)|formats.(broken-rule|describe-error|temporary-files|package-files|text.\w+|table.table))\.ts/,
  project:
    /main.core.(?!index|answers|(review.)?operations)|main.engine.(log|metrics)|main.formats.table.(columns|json-rows)/,
  text: /main.engine.text.|main.formats.dictionary/,
  paraphrase: /main.engine.paraphrase.(?!study)|main.formats.(shipped-lexicon|paraphraser)/,
}).map(([name, test]) => ({ name, test }))

export default defineConfig({
  main: {
    // Rolldown then strips the types itself, and inlines the const enums that the parser tests for every word.
    oxc: false,
    build: {
      target: 'node20',
      // Bundled, it is not parsed as CommonJS again in every thread. fflate and open have to stay external:
      // they declare `require` or `__dirname`, which clashes with the shim that electron-vite adds.
      externalizeDeps: { exclude: ['ml-matrix'] },
      license,
      rolldownOptions: {
        input: {
          index: resolve('main/index.ts'),
          cli: resolve('main/hosts/cli/main.ts'),
          library: resolve('main/library.ts'),
          ...Object.fromEntries(workers),
        },
        preserveEntrySignatures: 'allow-extension',
        external: ['better-sqlite3-node20'],
        // Flat, so that every chunk is as far from the package root as main/formats/package-files.ts.
        output: {
          format: 'es',
          entryFileNames: '[name].js',
          chunkFileNames: '[name]-[hash].js',
          codeSplitting: { groups: CHUNKS, includeDependenciesRecursively: false },
        },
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
      license,
      assetsInlineLimit: 0,
      chunkSizeWarningLimit: 3000,
      // From a local disk one file loads sooner than a hundred. A screen's code still runs only when it opens.
      rolldownOptions: { input: resolve('renderer/index.html'), output: { codeSplitting: false } },
    },
  },
})
