import { type Chunk, type Chunker, Kind, Mark, NONE } from './bunsetsu'
import { NO_WORD } from './dictionary'
import type { TokenIds } from './tokens'
import { type Case, CASES, Ending, Word, type WordClasses } from './word-classes'

export type Voice = 'active' | 'passive' | 'causative' | 'causative-passive'
const VOICES: Voice[] = ['active', 'passive', 'causative', 'causative-passive']

/** The key of a noun or verb that is not one word of the dictionary. Use its string instead. */
export const NO_KEY = -1

/** One may walk these, so を行った after them stays 行く. */
const ROUTES = ['道', '先', '前', '後', '上', '中', '街道', '道路', '山道', '夜道', '廊下', '通り']

/** 影響を, also with a space between words, but not 影響などを or 「影響」を. */
export const isDirectlyMarked = ({ content, particle }: Chunk, tokens: TokenIds) =>
  particle === content + 1 || (particle === content + 2 && tokens.normal(content + 1) === ' ')

/** The ⟨noun, case, verb⟩ triples of one text, by triple index. The parser overwrites it with the next text. */
export class TripleIds {
  count = 0
  /** Each triple's noun bunsetsu, as an index into `chunker.chunks`. */
  private readonly nounChunks: number[] = []
  private readonly go: number
  private readonly carryOut: number
  private readonly routes: Set<number>

  constructor(
    readonly tokens: TokenIds,
    readonly chunker: Chunker,
    private readonly classes: WordClasses,
  ) {
    this.go = tokens.dictionary.wordId('行く')
    this.carryOut = tokens.dictionary.wordId('行う')
    this.routes = new Set(ROUTES.map((noun) => tokens.dictionary.wordId(noun)))
  }

  /** Lists the nouns that are directly followed by a case particle and depend on a verb. */
  collect(): void {
    const { chunks, count } = this.chunker
    this.count = 0
    for (let index = 0; index < count; index++) {
      const chunk = chunks[index]!
      if (chunk.head === NONE || chunks[chunk.head]!.kind !== Kind.Verb) continue
      if (isDirectlyMarked(chunk, this.tokens)) this.nounChunks[this.count++] = index
    }
  }

  nounChunkIndex(triple: number): number {
    return this.nounChunks[triple]!
  }

  /** Its `content` is the token of n, `contentStart` starts the compound noun, and `particle` is c. */
  nounChunk(triple: number): Chunk {
    return this.chunker.chunks[this.nounChunks[triple]!]!
  }

  /** The verb is its tokens from `contentStart` to `content`, inclusive. */
  verbChunk(triple: number): Chunk {
    return this.chunker.chunks[this.nounChunk(triple).head]!
  }

  /** An index into CASES. */
  caseId(triple: number): number {
    return this.nounChunk(triple).particleCase
  }

  /** The dictionary's word id of `noun`, or NO_KEY. */
  nounKey(triple: number): number {
    return this.tokens.dictionary.sections.surfaceIds[this.tokens.entries[this.nounChunk(triple).content]!]!
  }

  /** Twice the word id of the verb; or of its noun, plus 1, for noun + する; or NO_KEY. */
  verbKey(triple: number): number {
    return this.verbKeyOf(this.verbChunk(triple))
  }

  noun(triple: number): string {
    return this.tokens.normal(this.nounChunk(triple).content)
  }

  particle(triple: number): Case {
    return CASES[this.caseId(triple)]!
  }

  /** The dictionary form as it is spelt in the text, without voice: 一致する for 一致させた. */
  verb(triple: number): string {
    return this.verbOf(this.verbChunk(triple))
  }

  /** `verb` for any chunk of Kind.Verb. */
  verbOf(chunk: Chunk): string {
    const { content, contentStart } = chunk
    if (contentStart === content) return this.tokens.dictionary.word(this.lemmaOf(chunk))
    // The noun may be quoted or glossed: 「検討」する
    let end = contentStart + 1
    while (end < content && this.classes.words[this.tokens.entries[end]!] !== Word.Punctuation) end++
    return `${this.tokens.normal(contentStart, end)}する`
  }

  /** The noun's bunsetsu comes directly before the verb's. */
  isAdjacent(triple: number): boolean {
    return this.nounChunk(triple).head === this.nounChunks[triple]! + 1
  }

  /** A phrase such as 容易に, 軽く or 情報源と stands between the noun and the verb, directly before the verb. */
  hasComplement(triple: number): boolean {
    if (this.isAdjacent(triple)) return false
    const { kind, ending } = this.chunker.chunks[this.nounChunk(triple).head - 1]!
    return kind === Kind.Adjective || kind === Kind.Copula || ending === Ending.Ni || ending === Ending.To
  }

  isSentenceFinal(triple: number): boolean {
    return this.endsSentence(this.nounChunk(triple).head)
  }

  endsSentence(chunkIndex: number): boolean {
    const { marks, depth } = this.chunker.chunks[chunkIndex]!
    return chunkIndex === this.chunker.count - 1 || (depth === 0 && (marks & Mark.Stop) !== 0)
  }

  voice(triple: number): Voice {
    const { content, end } = this.verbChunk(triple)
    let bits = 0
    for (let index = content + 1; index < end; index++) {
      const word = this.classes.words[this.tokens.entries[index]!]
      if (word === Word.Passive) bits |= 1
      else if (word === Word.Causative) bits |= 2
      else break
    }
    return VOICES[bits]!
  }

  /** `verbKey` for any chunk of Kind.Verb. */
  verbKeyOf(chunk: Chunk): number {
    const { content, contentStart } = chunk
    if (contentStart === content) return 2 * this.lemmaOf(chunk)
    const noun = this.tokens.dictionary.sections.surfaceIds[this.tokens.entries[contentStart]!]!
    return contentStart + 1 === content && noun !== NO_WORD ? 2 * noun + 1 : NO_KEY
  }

  /** 行っ is both 行く and 行う. The tokenizer sees only the word before it; an object settles it. */
  private lemmaOf(chunk: Chunk): number {
    const { dictionary, entries } = this.tokens
    const lemma = dictionary.lemmaId(entries[chunk.content]!)
    if (lemma !== this.go || chunk.object === NONE) return lemma
    if (this.tokens.normal(chunk.content) !== '行っ') return lemma
    return this.routes.has(dictionary.lemmaId(entries[chunk.object]!)) ? lemma : this.carryOut
  }
}
