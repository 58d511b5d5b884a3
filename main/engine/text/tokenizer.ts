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

  constructor(readonly dictionary: Dictionary) {
    this.lattice = new Lattice(dictionary)
    this.tokens = new TokenIds(dictionary)
  }

  tokenize(text: string): Token[] {
    return this.scan(text).toTokens()
  }

  /** The fast view, which allocates nothing. It is valid until the next call. */
  scan(text: string): TokenIds {
    const { tokens } = this
    tokens.reset(text)
    const { codePoints, length } = tokens.characters
    for (let from = 0; from < length;) {
      const limit = Math.min(length, from + MAX_SPAN)
      let to = from + 1
      while (to < limit && codePoints[to - 1] !== COMMA && codePoints[to - 1] !== FULL_STOP) to++
      this.appendWords(from, to)
      from = to - from === MAX_SPAN ? this.dropWordsNearCut(from, to) : to
    }
    tokens.bounds[tokens.count] = length
    return tokens
  }

  private appendWords(from: number, to: number): void {
    const { tokens, lattice } = this
    for (let word = lattice.search(tokens.characters.codePoints, from, to) - 1; word >= 0; word--) {
      tokens.entries[tokens.count] = lattice.pathEntries[word]!
      tokens.bounds[tokens.count++] = lattice.pathStarts[word]!
    }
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
