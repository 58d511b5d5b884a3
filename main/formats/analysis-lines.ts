// What `tokenize` and `triples` print: one line for each line of text.
import { type Span, toTriple } from '../engine/text/parser'
import type { TokenIds } from '../engine/text/tokens'
import type { TripleIds } from '../engine/text/triples'
import { ByteOutput, Snippets } from './byte-output'
import { loadParser, loadTokenizer } from './dictionary'
import { splitLines } from './text/read'

/** Writes one item of a line: a token or a triple. */
type WriteItem<Ids> = (ids: Ids, index: number, output: ByteOutput) => void

/** Control characters in a user's text could drive the terminal. */
const printable = (text: string) => text.replace(/\p{Cc}/gu, ' ')

/** Writes a text that is made once for each dictionary entry, except for tokens not spelt as their entry is. */
function byEntry(describe: (tokens: TokenIds, index: number) => string): WriteItem<TokenIds> {
  const snippets = new Snippets()
  let known: Int32Array | undefined
  return (tokens, index, output) => {
    const { dictionary, entries, characters } = tokens
    const entry = entries[index]!
    if (!characters.isPlain || !dictionary.isKnown(entry)) return output.addText(describe(tokens, index))
    known ??= new Int32Array(dictionary.entryCount)
    output.addSnippet(snippets, (known[entry] ||= snippets.add(describe(tokens, index))))
  }
}

const posOf = (tokens: TokenIds, index: number) => tokens.dictionary.tag(tokens.entries[index]!).pos

const plainToken = byEntry((tokens, index) => `${printable(tokens.surface(index))}/${posOf(tokens, index)}`)

const beforeOffsets = byEntry(
  (tokens, index) => `{"surface":${JSON.stringify(tokens.surface(index))},"start":`,
)
const afterOffsets = byEntry(
  (tokens, index) => `,"pos":"${posOf(tokens, index)}","lemma":${JSON.stringify(tokens.lemma(index))}}`,
)
const BETWEEN_OFFSETS = Buffer.from(',"end":')

const jsonToken: WriteItem<TokenIds> = (tokens, index, output) => {
  beforeOffsets(tokens, index, output)
  output.addWholeNumber(tokens.start(index))
  output.addBytes(BETWEEN_OFFSETS)
  output.addWholeNumber(tokens.end(index))
  afterOffsets(tokens, index, output)
}

const detailedToken: WriteItem<TokenIds> = (tokens, index, output) => {
  const { entry: _entry, conjugationType, conjugationForm, ...fields } = tokens.token(index)
  output.addText(
    JSON.stringify({ ...fields, conjugation_type: conjugationType, conjugation_form: conjugationForm }),
  )
}

const plainTriple: WriteItem<TripleIds> = (ids, index, output) =>
  output.addText(printable(`${ids.noun(index)}-${ids.particle(index)}-${ids.verb(index)}`))

const jsonSpan = ([start, end]: Span) => `[${start},${end}]`

const jsonTriple: WriteItem<TripleIds> = (ids, index, output) => {
  const { n, c, v, nSpan, cSpan, vSpan, compoundSpan, adjacent, voice } = toTriple(ids, index)
  output.addText(
    `{"n":${JSON.stringify(n)},"c":"${c}","v":${JSON.stringify(v)},"n_span":${jsonSpan(nSpan)},` +
      `"c_span":${jsonSpan(cSpan)},"v_span":${jsonSpan(vSpan)},"np_span":${jsonSpan(compoundSpan)},` +
      `"adjacent":${adjacent},"voice":"${voice}"}`,
  )
}

/** Writes the items that `scan` finds in a line: as a JSON list under `field`, or else between spaces. */
function lineWriter<Ids extends { count: number }>(
  scan: (line: string) => Ids,
  write: WriteItem<Ids>,
  field?: string,
) {
  const opening = Buffer.from(field ? `{"${field}":[` : '')
  const separator = Buffer.from(field ? ',' : ' ')
  const closing = Buffer.from(field ? ']}\n' : '\n')
  return (line: string, output: ByteOutput) => {
    const ids = scan(line)
    output.addBytes(opening)
    for (let index = 0; index < ids.count; index++) {
      if (index > 0) output.addBytes(separator)
      write(ids, index, output)
    }
    output.addBytes(closing)
  }
}

const scanTokens = (line: string) => loadTokenizer().scan(line)
const scanTriples = (line: string) => loadParser().scan(line)

const WRITERS = {
  tokens: lineWriter(scanTokens, plainToken),
  'tokens as JSON': lineWriter(scanTokens, jsonToken, 'tokens'),
  'tokens in detail': lineWriter(scanTokens, detailedToken, 'tokens'),
  triples: lineWriter(scanTriples, plainTriple),
  'triples as JSON': lineWriter(scanTriples, jsonTriple, 'triples'),
}
export type Analysis = keyof typeof WRITERS

export function analyzeLines(analysis: Analysis, text: string): Uint8Array<ArrayBuffer>[] {
  const output = new ByteOutput()
  for (const line of splitLines(text)) WRITERS[analysis](line, output)
  return output.finish()
}
