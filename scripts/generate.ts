// Makes out/resources: the compiled dictionary, the CMaps for PDF, and a WebAssembly module for each main/**/*.as.ts.
import { cpSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { actionNounsOf } from '../main/engine/paraphrase/lexicon/action-nouns'
import { loadDictionary } from '../main/formats/dictionary'
import { compileDictionary } from './dictionary/compile'

const OUTPUT = 'out/resources'

const modifiedAt = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0
const isStale = (target: string, sources: string[]) =>
  sources.some((source) => modifiedAt(source) > modifiedAt(target))

async function compileAssemblyScript(source: string, target: string): Promise<void> {
  const { main } = await import('assemblyscript/asc')
  const features = ['--enable', 'simd,threads', '--runtime', 'stub', '--use', 'abort=']
  const memory = ['--importMemory', '--sharedMemory', '--initialMemory', '1', '--maximumMemory', '65536']
  const { error } = await main([source, '-o', target, '-O3', '--noAssert', ...features, ...memory], {
    stderr: process.stderr,
  })
  if (error) throw error
}

mkdirSync(OUTPUT, { recursive: true })

const dictionary = join(OUTPUT, 'ipadic.bin')
const compiler = readdirSync('scripts/dictionary').map((file) => join('scripts/dictionary', file))
if (isStale(dictionary, [...compiler, 'main/engine/text/dictionary.ts'])) {
  writeFileSync(dictionary, compileDictionary())
}

for (const file of readdirSync('main', { recursive: true, encoding: 'utf8' })) {
  if (!file.endsWith('.as.ts')) continue
  const source = join('main', file)
  const target = join(OUTPUT, `${basename(file, '.as.ts')}.wasm`)
  if (isStale(target, [source])) await compileAssemblyScript(source, target)
}

// The tables by which PDF.js turns a font's codes into characters.
const [cmaps, pdfjs] = [join(OUTPUT, 'cmaps'), 'node_modules/pdfjs-dist']
if (isStale(cmaps, [pdfjs])) cpSync(join(pdfjs, 'cmaps'), cmaps, { recursive: true })

const actionNouns = join(OUTPUT, 'action-nouns.json')
if (isStale(actionNouns, ['main/engine/paraphrase/lexicon/action-nouns.ts', dictionary])) {
  writeFileSync(actionNouns, JSON.stringify([...actionNounsOf(loadDictionary())]))
}
