// What `tokenize` and `triples` print: one line for each line of text.
import { toTriple } from '../engine/text/parser'
import type { TokenIds } from '../engine/text/tokens'
import type { TripleIds } from '../engine/text/triples'
import { loadParser, loadTokenizer } from './dictionary'
import { splitLines } from './text/read'

/** UTF-8 held a byte to a character. Such strings join and write several times faster than Japanese ones. */
type Bytes = string
const toBytes = (text: string): Bytes => Buffer.from(text).toString('latin1')
const PIECE_BYTES = 1 << 20

class Output {
  private readonly pieces: Uint8Array<ArrayBuffer>[] = []
  private pending = ''

  add(bytes: Bytes): void {
    if ((this.pending += bytes).length >= PIECE_BYTES) this.flush()
  }

  /** Each piece has a buffer of its own, so that it can be handed to another thread. */
  flush(): Uint8Array<ArrayBuffer>[] {
    const piece = Buffer.allocUnsafeSlow(this.pending.length)
    piece.write(this.pending, 'latin1')
    this.pieces.push(piece)
    this.pending = ''
    return this.pieces
  }
}

/** Control characters in a user's text could drive the terminal. */
const printable = (text: string) => text.replace(/\p{Cc}/gu, ' ')

/** Remembers the text for each dictionary entry, except for tokens that are not spelt as their entry is. */
function byEntry<Text>(describe: (tokens: TokenIds, index: number) => Text): typeof describe {
  const known: (Text | undefined)[] = []
  return (tokens, index) => {
    const entry = tokens.entries[index]!
    if (!tokens.characters.isPlain || !tokens.dictionary.isKnown(entry)) return describe(tokens, index)
    known.length ||= tokens.dictionary.entryCount
    return (known[entry] ??= describe(tokens, index))
  }
}

const posOf = (tokens: TokenIds, index: number) => tokens.dictionary.tag(tokens.entries[index]!).pos

const plainToken = byEntry((tokens, index) =>
  toBytes(`${printable(tokens.surface(index))}/${posOf(tokens, index)}`),
)

const aroundOffsets = byEntry((tokens, index) => ({
  before: toBytes(`{"surface":${JSON.stringify(tokens.surface(index))},"start":`),
  after: toBytes(`,"pos":"${posOf(tokens, index)}","lemma":${JSON.stringify(tokens.lemma(index))}}`),
}))

function jsonToken(tokens: TokenIds, index: number): Bytes {
  const { before, after } = aroundOffsets(tokens, index)
  return `${before}${tokens.start(index)},"end":${tokens.end(index)}${after}`
}

function detailedToken(tokens: TokenIds, index: number): Bytes {
  const { entry: _entry, conjugationType, conjugationForm, ...fields } = tokens.token(index)
  return toBytes(
    JSON.stringify({ ...fields, conjugation_type: conjugationType, conjugation_form: conjugationForm }),
  )
}

const plainTriple = (ids: TripleIds, index: number) =>
  toBytes(printable(`${ids.noun(index)}-${ids.particle(index)}-${ids.verb(index)}`))

function jsonTriple(ids: TripleIds, index: number): Bytes {
  const { n, c, v, nSpan, cSpan, vSpan, compoundSpan, adjacent, voice } = toTriple(ids, index)
  const spans = { n_span: nSpan, c_span: cSpan, v_span: vSpan, np_span: compoundSpan }
  return toBytes(JSON.stringify({ n, c, v, ...spans, adjacent, voice }))
}

/** Writes the items that `scan` finds in a line: as a JSON list under `field`, or else between spaces. */
function lineWriter<Ids extends { count: number }>(
  scan: (line: string) => Ids,
  describe: (ids: Ids, index: number) => Bytes,
  field?: string,
) {
  const [opening, separator, closing] = field ? [`{"${field}":[`, ',', ']}\n'] : ['', ' ', '\n']
  return (line: string, output: Output) => {
    const ids = scan(line)
    output.add(opening)
    for (let index = 0; index < ids.count; index++) {
      output.add(index === 0 ? describe(ids, index) : separator + describe(ids, index))
    }
    output.add(closing)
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
  const output = new Output()
  for (const line of splitLines(text)) WRITERS[analysis](line, output)
  return output.flush()
}
