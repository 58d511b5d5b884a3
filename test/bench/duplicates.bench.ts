import { readFileSync } from 'node:fs'
import { range } from '../../main/engine/collections'
import { seededRandom, shuffled } from '../../main/engine/random'
import { lightEdits } from '../support/edited-copies'
import { toJsonLines } from '../support/scratch'
import { corpusLines, sharedLines } from './corpus-lines'
import { type Bench, timeMekiki } from './measure'

const percent = (part: number, whole: number) => `${((100 * part) / whole).toFixed(1)}%`

/** Adds `count` edited copies of the first `copied` texts, with each kind of edit in turn. */
function timeCopies(
  { scratch, report }: Bench,
  name: string,
  texts: string[],
  copied: number,
  count = copied,
) {
  const edits = Object.values(lightEdits(seededRandom(1), texts))
  const copies = range(count).map((at) => edits[at % edits.length](texts[at % copied]))
  const rows = [...texts, ...copies].map((text, id) => ({ id, text }))
  const [file, output] = [scratch.write('texts.jsonl', toJsonLines(rows)), scratch.path('twins.jsonl')]
  const mekiki = timeMekiki(['duplicates', file, '--json'], output)
  const found = readFileSync(output, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line))
  const planted = found.filter(({ id }) => Number(id) >= texts.length)
  const others = found.filter(({ id }) => Number(id) >= copied && Number(id) < texts.length)
  const rest =
    texts.length > copied
      ? `; ${percent(others.length, texts.length - copied)} of the other texts listed`
      : ''
  report({
    work: `duplicates, ${rows.length.toLocaleString('en')} ${name}`,
    mekiki,
    note: `${percent(planted.length, count)} of ${count.toLocaleString('en')} edited copies found${rest}`,
  })
}

export default function bench(context: Bench) {
  const mixed = (texts: string[]) => shuffled(new Set(texts), seededRandom(0))
  for (const set of ['ja-sentiment-planted', 'en-books-crowd', 'en-films-crowd']) {
    const texts = mixed(sharedLines(`labels/${set}.jsonl.gz`).map((line) => JSON.parse(line).text))
    timeCopies(context, `texts of ${set}`, texts, 350)
  }
  const sentences = mixed(corpusLines().filter(({ length }) => length >= 10))
  timeCopies(context, 'sentences', sentences.slice(0, 900_000), 100_000)
  timeCopies(context, 'edits of 200 sentences', sentences.slice(0, 200), 200, 999_800)
}
