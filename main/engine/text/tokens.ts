import type { Dictionary, Tag } from './dictionary'
import { FoldedText } from './folding'

export interface Token extends Tag {
  /** As written. The surfaces of a text's tokens join to that text. */
  surface: string
  /** The surface in its clean spelling: see `foldText`. */
  normal: string
  /** In code points of the text as written, end exclusive. */
  start: number
  end: number
  /** The dictionary form; `normal` for a word that the dictionary lacks. */
  lemma: string
  /** In katakana; '' for a word that the dictionary lacks. */
  reading: string
  entry: number
}

/** The tokens of one text as ids, by token index. The tokenizer overwrites it with the next text. */
export class TokenIds {
  count = 0
  /** Each token's dictionary entry. */
  entries = new Int32Array(256)
  /** Token `i` covers `characters` from `bounds[i]` to `bounds[i + 1]`. */
  bounds = new Int32Array(257)
  readonly characters = new FoldedText()

  constructor(readonly dictionary: Dictionary) {}

  /** Empties it, with room for every token of `text`. */
  reset(text: string): void {
    this.characters.read(text)
    this.count = 0
    if (text.length <= this.entries.length) return
    this.entries = new Int32Array(2 * text.length)
    this.bounds = new Int32Array(2 * text.length + 1)
  }

  add(entry: number, from: number): void {
    this.entries[this.count] = entry
    this.bounds[this.count++] = from
  }

  /** In code points of the text as written. */
  start(index: number): number {
    return this.characters.pointOffset(this.bounds[index]!)
  }

  end(index: number): number {
    return this.start(index + 1)
  }

  /** One token, or the tokens up to `end` (exclusive), as written. */
  surface(index: number, end = index + 1): string {
    return this.characters.written(this.bounds[index]!, this.bounds[end]!)
  }

  /** The same in its clean spelling. */
  normal(index: number, end = index + 1): string {
    return this.characters.folded(this.bounds[index]!, this.bounds[end]!)
  }

  lemma(index: number): string {
    return this.dictionary.lemma(this.entries[index]!) || this.normal(index)
  }

  toTokens(): Token[] {
    const tokens: Token[] = []
    for (let index = 0; index < this.count; index++) tokens.push(this.token(index))
    return tokens
  }

  token(index: number): Token {
    const entry = this.entries[index]!
    const { pos, pos1, pos2, pos3, conjugationType, conjugationForm } = this.dictionary.tag(entry)
    const surface = this.surface(index)
    return {
      surface,
      normal: this.characters.isPlain ? surface : this.normal(index),
      start: this.start(index),
      end: this.end(index),
      pos,
      pos1,
      pos2,
      pos3,
      conjugationType,
      conjugationForm,
      lemma: this.lemma(index),
      reading: this.dictionary.reading(entry),
      entry,
    }
  }
}
