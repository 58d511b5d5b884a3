import { execFileSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'

const manifest = createRequire(import.meta.url).resolve('typescript/package.json')
const { bin } = JSON.parse(readFileSync(manifest, 'utf8')) as { bin: { tsc: string } }
execFileSync(process.execPath, [join(dirname(manifest), bin.tsc), '-p', 'tsconfig.library.json'], {
  stdio: 'inherit',
})
// The declarations import without file extensions, which Node's resolution allows only outside "type": "module".
writeFileSync('out/types/package.json', '{}\n')
