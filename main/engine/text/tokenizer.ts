import type { Dictionary } from './dictionary'
import { Lattice, MAX_SPAN } from './lattice'
import { type Token, TokenIds } from './tokens'

const COMMA = '、'.charCodeAt(0)
const FULL_STOP = '。'.charCodeAt(0)
/** Words this near a forced cut may have been bent by it, so they are searched again with what follows. */
const CUT_MARGIN = 64

/** Splits text into IPADIC's words, as kuromoji does. Use one for each thread. */
export class Tokenizer {
  private readonly lattice: Lattice
  private readonly tokens: TokenIds

  /** `latticeModule` is the compiled lattice.as.ts. */
  constructor(
    readonly dictionary: Dictionary,
    latticeModule: WebAssembly.Module,
  ) {
    this.lattice = new Lattice(dictionary, latticeModule)
    this.tokens = new TokenIds(dictionary)
  }

  tokenize(text: string): Token[] {
    return this.scan(text).toTokens()
  }

  /** The fast view, which allocates nothing. It is valid until the next call. */
  scan(text: string): TokenIds {
    const { tokens } = this
    tokens.reset(text)
    const { length } = tokens.characters
    for (let from = 0; from < length;) {
      const to = this.loadClause(from)
      this.appendWords(from, to)
      from = to - from === MAX_SPAN ? this.dropWordsNearCut(from, to) : to
    }
    tokens.bounds[tokens.count] = length
    return tokens
  }

  /** Hands the lattice the characters up to the next 、 or 。, and returns where they end. */
  private loadClause(from: number): number {
    const { codePoints, length } = this.tokens.characters
    const clause = this.lattice.codePoints
    const limit = Math.min(length, from + MAX_SPAN)
    for (let at = from; at < limit; at++) {
      const point = codePoints[at]!
      clause[at - from] = point
      if (point === COMMA || point === FULL_STOP) return at + 1
    }
    return limit
  }

  private appendWords(from: number, to: number): void {
    const { pathEntries, pathStarts, search } = this.lattice
    const { entries, bounds } = this.tokens
    let { count } = this.tokens
    for (let word = search(to - from) - 1; word >= 0; word--) {
      entries[count] = pathEntries[word]!
      bounds[count++] = from + pathStarts[word]!
    }
    this.tokens.count = count
  }

  /** Returns where the words that are kept end. Over half the span is kept, so time stays linear. */
  private dropWordsNearCut(from: number, to: number): number {
    const { tokens } = this
    let end = to
    while (end > to - CUT_MARGIN && tokens.bounds[tokens.count - 1]! > from + MAX_SPAN / 2) {
      end = tokens.bounds[--tokens.count]!
    }
    return end
  }
}
