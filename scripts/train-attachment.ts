// npx tsx scripts/train-attachment.ts TREEBANK.jsonl…
// Refits resources/models/attachment.json, as any change to bunsetsu or their features requires.
import { writeFileSync } from 'node:fs'
import { crossValidate } from './attachment/cross-validate'
import { fitWeights } from './attachment/fit'
import { readTreebank } from './attachment/treebank'

const SOURCE =
  'Fitted by scripts/train-attachment.ts on dependencies from UD Japanese GSD (Omura, Asahara, Miyao, ' +
  'Kanayama, Matsuda and others) and the Wikipedia Annotated Corpus (Kyoto University), both CC BY-SA 4.0.'

const files = process.argv.slice(2)
if (files.length === 0) throw new Error('Name the treebank files; see docs/methods/text.md.')
const treebanks = files.map(readTreebank)
crossValidate(treebanks).forEach((score, index) =>
  console.log(`${files[index]}, held out: ${score.toString()}`),
)
const weights = [...fitWeights(treebanks.flat())]
writeFileSync('resources/models/attachment.json', `${JSON.stringify({ source: SOURCE, weights })}\n`)
