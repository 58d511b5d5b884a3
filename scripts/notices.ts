// Writes out/NOTICES.txt: the licences of the data and code that are built into Mekiki.
import { readFileSync, writeFileSync } from 'node:fs'
import { dependencies } from '../package.json'

const read = (path: string) => readFileSync(path, 'utf8').trim()

const sections = {
  Data: read('resources/NOTICE.md'),
  'IPADIC, from the kuromoji package': read('node_modules/kuromoji/NOTICE.md'),
  kuromoji: read('node_modules/kuromoji/LICENSE-2.0.txt'),
  'CMaps, from the pdfjs-dist package': read('node_modules/pdfjs-dist/cmaps/LICENSE'),
  'Noto Sans JP': read('node_modules/@fontsource-variable/noto-sans-jp/LICENSE'),
  'Libraries in the engine and the command line': read('out/main/licenses.md'),
  'Libraries in the windows': read('out/renderer/licenses.md'),
  'Libraries with their licences in node_modules': Object.keys(dependencies).join(', '),
}

const text = Object.entries(sections).map(
  ([title, body]) => `${title}\n${'='.repeat(title.length)}\n\n${body}\n`,
)
writeFileSync('out/NOTICES.txt', text.join('\n\n'))
