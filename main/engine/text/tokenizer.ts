import { sum } from '../collections'
import type { Dictionary } from './dictionary'
import { hasGap } from './folding'
import { type Token, TokenIds } from './tokens'

/** The most characters searched at once. It bounds memory and keeps costs within 31 bits. */
export const MAX_SPAN = 2048
const PAGE_BYTES = 1 << 16
const MAX_PAGES = 1024
/** The search reads four values at a time, so each table is followed by zeros. */
const roomFor = (bytes: number) => 16 * (Math.ceil(bytes / 16) + 2)

type Address = 'codePoints' | 'pathEntries' | 'pathStarts' | 'workspaceEnd'
interface Exports extends Record<Address, { value: number }> {
  useDictionary: (...addressesAndContextCount: number[]) => void
  search: (length: number) => number
}

function tablesOf({ sections, header }: Dictionary) {
  const guesses = Int32Array.from(
    header.characterKinds,
    ({ entries, takesRun, alwaysGuess }) => (entries << 2) | (Number(takesRun) << 1) | Number(alwaysGuess),
  )
  const { trie, labels, kinds, connectionCosts, costsAndContexts } = sections
  return [trie, labels, kinds, guesses, connectionCosts, costsAndContexts]
}

/** One thread's instance of lattice.as.ts, with its own copy of the tables that the search reads. */
export class Lattice {
  readonly codePoints: Int32Array
  /** The best path of the last search, last word first. */
  readonly pathEntries: Int32Array
  readonly pathStarts: Int32Array
  /** Searches the first `length` of `codePoints` and returns the number of words on the best path. */
  readonly search: (length: number) => number

  constructor(dictionary: Dictionary, module: WebAssembly.Module) {
    const memory = new WebAssembly.Memory({ initial: 1, maximum: MAX_PAGES, shared: true })
    const exports = new WebAssembly.Instance(module, { env: { memory } }).exports as unknown as Exports
    const tables = tablesOf(dictionary)
    let free = roomFor(exports.workspaceEnd.value)
    memory.grow(Math.ceil((free + sum(tables.map((table) => roomFor(table.byteLength)))) / PAGE_BYTES))
    const addresses = tables.map(({ buffer, byteOffset, byteLength }) => {
      const address = free
      new Uint8Array(memory.buffer).set(new Uint8Array(buffer, byteOffset, byteLength), address)
      free += roomFor(byteLength)
      return address
    })
    exports.useDictionary(...addresses, dictionary.header.contextCount)
    const arrayAt = (name: Address) => new Int32Array(memory.buffer, exports[name].value, MAX_SPAN)
    this.codePoints = arrayAt('codePoints')
    this.pathEntries = arrayAt('pathEntries')
    this.pathStarts = arrayAt('pathStarts')
    this.search = exports.search
  }
}

const SPACE = ' '.charCodeAt(0)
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
    this.tokens.reset(text)
    return this.search()
  }

  /** The same, except that a word may run across the spaces that OCR leaves in it. */
  scanMending(text: string): TokenIds {
    const { tokens } = this
    tokens.reset(text)
    return tokens.characters.hasSpace && hasGap(text) && this.searchAcrossGaps() ? tokens : this.search()
  }

  /**
   * Finds the words as if the text had no gaps, and keeps them if that shows the gaps to be noise (調 査, 行っ た).
   * A gap between two words is still a token.
   */
  private searchAcrossGaps(): boolean {
    const { tokens, lattice } = this
    const places = tokens.characters.close()
    this.search()
    const words = Array.from(tokens.entries.subarray(0, tokens.count), (entry, index) => {
      const [from, to] = [tokens.bounds[index]!, tokens.bounds[index + 1]!]
      const [start, end] = [places[from]!, places[to - 1]! + 1]
      return { entry, start, end, isSplit: end - start > to - from }
    })
    const isNoise = words.some(({ entry, start, isSplit }, index) =>
      isSplit
        ? this.dictionary.isKnown(entry)
        : start > (words[index - 1]?.end ?? 0) && this.dictionary.tag(entry).pos === '助動詞',
    )
    tokens.characters.reopen(isNoise)
    tokens.count = 0
    if (!isNoise) return false
    lattice.codePoints[0] = SPACE
    lattice.search(1)
    for (const [index, { entry, start, end }] of words.entries()) {
      tokens.add(entry, start)
      if (end < (words[index + 1]?.start ?? 0)) tokens.add(lattice.pathEntries[0]!, end)
    }
    tokens.bounds[tokens.count] = tokens.characters.length
    return true
  }

  private search(): TokenIds {
    const { tokens } = this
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
