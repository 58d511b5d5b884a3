import { ArgumentAttacher, type ChooseHead } from './attachment'
import { type Chunk, Chunker } from './bunsetsu'
import { attachModifiers } from './modifiers'
import type { Tokenizer } from './tokenizer'
import type { Token, TokenIds } from './tokens'
import { TripleIds, type Voice } from './triples'
import { type Case, WordClasses } from './word-classes'

/** `[start, end)` in code points of the text as written. */
export type Span = [start: number, end: number]

const KINDS = ['noun', 'verb', 'adjective', 'copula', 'other'] as const

/** A content word with its function words and punctuation. Positions are indexes into `tokens`. */
export interface Bunsetsu {
  from: number
  /** Exclusive. */
  to: number
  /** `copula` is a noun with だ or な; `other` is an adverb, an adnominal or a conjunction. */
  kind: (typeof KINDS)[number]
  /** The last word of the compound noun, or the verb (する in 調査する); -1 if there is only punctuation. */
  content: number
  /** The first word of the compound noun, or 調査 in 調査する. */
  contentStart: number
  /** The noun's case particle, or -1. */
  particle: number
  /** The index of the bunsetsu it depends on; -1 at the end of a sentence. */
  head: number
}

export interface Triple {
  /** The last word of the noun phrase, in its clean spelling. */
  n: string
  c: Case
  /** The dictionary form as it is spelt in the text, without voice. */
  v: string
  nSpan: Span
  cSpan: Span
  /** The verb alone, without its auxiliaries. */
  vSpan: Span
  /** The whole compound noun. */
  compoundSpan: Span
  /** Indexes into `bunsetsu`, which lead to the tokens. */
  nounBunsetsu: number
  verbBunsetsu: number
  adjacent: boolean
  sentenceFinal: boolean
  voice: Voice
}

export interface Parse {
  tokens: Token[]
  bunsetsu: Bunsetsu[]
  triples: Triple[]
}

const toBunsetsu = ({ start, end, kind, content, contentStart, particle, head }: Chunk): Bunsetsu => ({
  from: start,
  to: end,
  kind: KINDS[kind],
  content,
  contentStart,
  particle,
  head,
})

const spanOf = (tokens: TokenIds, first: number, last = first): Span => [
  tokens.start(first),
  tokens.end(last),
]

export function toTriple(ids: TripleIds, index: number): Triple {
  const noun = ids.nounChunk(index)
  const verb = ids.verbChunk(index)
  const c = ids.particle(index)
  return {
    n: ids.noun(index),
    c,
    v: ids.verb(index),
    nSpan: spanOf(ids.tokens, noun.content),
    // IPADIC has とも as one word.
    cSpan: [
      ids.tokens.start(noun.particle),
      ids.tokens.characters.pointOffset(ids.tokens.bounds[noun.particle]! + c.length),
    ],
    vSpan: spanOf(ids.tokens, verb.contentStart, verb.content),
    compoundSpan: spanOf(ids.tokens, noun.contentStart, noun.content),
    nounBunsetsu: ids.nounChunkIndex(index),
    verbBunsetsu: noun.head,
    adjacent: ids.isAdjacent(index),
    sentenceFinal: ids.isSentenceFinal(index),
    voice: ids.voice(index),
  }
}

/** Finds bunsetsu and the nouns that verbs take. Use one for each thread. */
export class Parser {
  private readonly ids: TripleIds
  private readonly attacher: ArgumentAttacher

  constructor(
    readonly tokenizer: Tokenizer,
    choose: ChooseHead,
  ) {
    const classes = new WordClasses(tokenizer.dictionary)
    this.ids = new TripleIds(tokenizer.scan(''), new Chunker(classes), classes)
    this.attacher = new ArgumentAttacher(this.ids.tokens, this.ids.chunker, choose)
  }

  /** The fast view, which allocates nothing. It is valid until this parser or its tokenizer is next used. */
  scan(text: string): TripleIds {
    const { ids } = this
    ids.chunker.split(this.tokenizer.scanMending(text))
    this.attacher.attach()
    ids.collect()
    return ids
  }

  parse(text: string): Parse {
    const ids = this.scan(text)
    const triples = Array.from({ length: ids.count }, (_, index) => toTriple(ids, index))
    attachModifiers(ids.chunker)
    const bunsetsu = ids.chunker.chunks.slice(0, ids.chunker.count).map(toBunsetsu)
    return { tokens: ids.tokens.toTokens(), bunsetsu, triples }
  }
}
