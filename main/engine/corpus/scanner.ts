import { IntList } from '../int-list'
import { candidateOf, phraseKey } from '../paraphrase/candidates'
import { candidateKey, normalizeVerb, normalizeWord } from '../paraphrase/items'
import { type Lexicon, verbOf } from '../paraphrase/lexicon/lexicon'
import { hashText } from '../random'
import { type Chunk, Kind } from '../text/bunsetsu'
import { conjugate } from '../text/conjugation'
import type { Parser } from '../text/parser'
import { NO_KEY, type TripleIds } from '../text/triples'
import { CASES } from '../text/word-classes'
import { FormMatcher } from './form-matcher'
import { type Scanned, type SentenceBatch, textAt } from './source-counts'
import { Interner, WordCache } from './strings'
import { packSpan } from './tally'

/** What an import looks for. Plain data, so it can be sent to a worker. */
export interface ScanSettings {
  lexicon: Lexicon
  forms: readonly string[]
}

const NONE = -1

interface Verb {
  id: number
  /** For a verb of some pattern: by noun id and case, the id of the candidate's key or NONE. */
  candidates?: Map<number, number>
  /** For the verb of some action noun: by form, the id of the phrase's key once it has been seen. */
  phrases?: number[]
  /** For a potential verb such as 動ける: the id of the key of 動く + できる. */
  potential?: number
}

/** Finds the triples, candidates and plain phrases of sentences. Use one for each thread. */
export class Scanner {
  private readonly strings = new Interner()
  private stringsSent = 0
  private readonly caseIds = CASES.map((particle) => this.strings.idOf(particle))
  private readonly suru = this.strings.idOf('する')
  private readonly change = this.strings.idOf('化')
  /** A noun is twice its id, plus 1 for an action noun. */
  private readonly nouns: WordCache
  /** A verb is its place in `verbs`. */
  private readonly verbPlaces: WordCache
  private readonly verbs: Verb[] = []
  private readonly patternVerbs: Set<string>
  private readonly plainVerbs: Set<string>
  private readonly matcher: FormMatcher
  private readonly triples = new IntList()
  private readonly candidates = new IntList()
  private readonly phrases = new IntList()
  private withTriple = 0
  private withCandidate = 0

  constructor(
    private readonly parser: Parser,
    private readonly settings: ScanSettings,
  ) {
    const { wordCount } = parser.tokenizer.dictionary
    this.nouns = new WordCache(wordCount, (word) => this.describeNoun(normalizeWord(word)))
    this.verbPlaces = new WordCache(
      2 * wordCount,
      (word) => this.verbs.push(this.describeVerb(normalizeVerb(word))) - 1,
    )
    this.patternVerbs = new Set(Array.from(settings.lexicon.patterns.values(), ({ v }) => v))
    this.plainVerbs = new Set(Array.from(settings.lexicon.verbs.values(), normalizeVerb))
    this.matcher = new FormMatcher(parser.tokenizer, settings.forms)
  }

  scan(batch: SentenceBatch): Scanned {
    this.withTriple = this.withCandidate = 0
    // Not a loop: V8 would compile this function in mid-loop, and discard that code at the end of each batch.
    const ranks = batch.ends.map((_, place) => this.addSentence(textAt(batch, place), place))
    const { withTriple, withCandidate } = this
    const newStrings = this.strings.texts.slice(this.stringsSent)
    this.stringsSent = this.strings.texts.length
    const [triples, candidates, phrases] = [
      this.triples.drain(),
      this.candidates.drain(),
      this.phrases.drain(),
    ]
    return { newStrings, ranks, triples, candidates, phrases, withTriple, withCandidate }
  }

  /** Returns the sentence's rank. */
  private addSentence(sentence: string, place: number): number {
    const ids = this.parser.scan(sentence)
    const candidatesBefore = this.candidates.length
    for (let triple = 0; triple < ids.count; triple++) this.addTriple(ids, triple, place)
    this.addPhrases(ids, place)
    if (ids.count > 0) this.withTriple++
    if (this.candidates.length > candidatesBefore) this.withCandidate++
    return hashText(sentence) >>> 2
  }

  private addTriple(ids: TripleIds, triple: number, place: number): void {
    const verbChunk = ids.verbChunk(triple)
    const noun =
      this.nouns.known(ids.nounKey(triple)) ?? this.nouns.learn(ids.nounKey(triple), ids.noun(triple))
    const verb = this.verbOf(ids, verbChunk)
    const caseId = ids.caseId(triple)
    this.triples.push(noun >> 1)
    this.triples.push(this.caseIds[caseId]!)
    this.triples.push(verb.id)
    if (verb.candidates && (noun & 1 || noun >> 1 === this.change))
      this.addCandidate(ids, triple, place, noun, verb)
  }

  private addCandidate(ids: TripleIds, triple: number, place: number, lastWord: number, verb: Verb): void {
    // In 報道を情報源とする and 負担を軽くする, する means "make" and is no light verb.
    if (verb.id === this.suru && ids.hasComplement(triple)) return
    const { content, contentStart } = ids.nounChunk(triple)
    // The 化 of 効率化 is a word of its own to the tokenizer, and so is the 地 of 植民地化.
    let first = lastWord >> 1 === this.change && contentStart < content ? content - 1 : content
    if (contentStart < first && first < content && ids.tokens.token(first).pos1 === '接尾') first--
    const noun = first < content ? this.nouns.learn(NO_KEY, ids.tokens.normal(first, content + 1)) : lastWord
    // 調査が行われる is 調査を行う.
    const c = ids.particle(triple) === 'が' && ids.voice(triple) === 'passive' ? 'を' : ids.particle(triple)
    const slot = noun * CASES.length + CASES.indexOf(c)
    let key = verb.candidates!.get(slot)
    if (key === undefined) {
      const written = { n: ids.tokens.normal(first, content + 1), c, v: ids.verb(triple) }
      const candidate = candidateOf(this.settings.lexicon, written)
      verb.candidates!.set(slot, (key = candidate ? this.strings.idOf(candidateKey(candidate)) : NONE))
    }
    if (key === NONE) return
    const span = packSpan(ids.tokens.start(first), ids.tokens.end(ids.verbChunk(triple).content))
    // The paper takes only a sentence's last verb, with n + c directly before it.
    addHit(this.candidates, key, place, span, ids.isAdjacent(triple) && ids.isSentenceFinal(triple))
  }

  private addPhrases(ids: TripleIds, place: number): void {
    const { chunks, count } = ids.chunker
    let lastMatched = NONE
    for (let index = 0; index < count; index++) {
      const chunk = chunks[index]!
      // The なる of しなければならない is part of the phrase before it.
      if (chunk.kind !== Kind.Verb || chunk.content <= lastMatched) continue
      const { id, phrases, potential } = this.verbOf(ids, chunk)
      if (potential !== undefined) {
        const span = packSpan(ids.tokens.start(chunk.content), ids.tokens.end(chunk.content))
        addHit(this.phrases, potential, place, span)
      }
      if (!phrases) continue
      lastMatched = this.matcher.match(ids.tokens, chunk, (form, start, end) => {
        phrases[form] ??= this.phraseId(this.strings.texts[id]!, this.settings.forms[form]!)
        addHit(this.phrases, phrases[form], place, packSpan(start, end))
      })
    }
  }

  private phraseId(verb: string, form: string): number {
    return this.strings.idOf(phraseKey({ verb, form }))
  }

  private verbOf(ids: TripleIds, chunk: Chunk): Verb {
    const key = ids.verbKeyOf(chunk)
    return this.verbs[this.verbPlaces.known(key) ?? this.verbPlaces.learn(key, ids.verbOf(chunk))]!
  }

  private describeNoun(word: string): number {
    return 2 * this.strings.idOf(word) + Number(verbOf(this.settings.lexicon, word) !== undefined)
  }

  private describeVerb(word: string): Verb {
    const base = baseOfPotential(word)
    return {
      id: this.strings.idOf(word),
      candidates: this.patternVerbs.has(word) ? new Map() : undefined,
      phrases: this.plainVerbs.has(word) ? [] : undefined,
      potential: base && this.plainVerbs.has(base) ? this.phraseId(base, 'できる') : undefined,
    }
  }
}

function addHit(hits: IntList, key: number, place: number, span: number, isFinal = false): void {
  hits.push(key)
  hits.push(place)
  hits.push(span)
  hits.push(isFinal ? 1 : 0)
}

/** IPADIC lists 動ける as a verb of its own. */
function baseOfPotential(verb: string): string | undefined {
  const ending = 'うくぐすつぬぶむる'['えけげせてねべめれ'.indexOf(verb.at(-2) ?? '?')]
  const base = ending && verb.slice(0, -2) + ending
  return base && conjugate(base, 'potential') === verb ? normalizeVerb(base) : undefined
}
