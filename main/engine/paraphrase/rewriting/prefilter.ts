import { Kind, NONE } from '../../text/bunsetsu'
import type { TripleIds } from '../../text/triples'
import { type Candidate, normalizeVerb, normalizeWord } from '../items'
import { MAX_DISTANCE, MAX_NOUN_WORDS } from './constructions'

/**
 * Passes every text in which a wanted candidate could be rewritten, and few others. It reads the
 * parser's ids, which spares most sentences the cost of token objects.
 */
export class Prefilter {
  /** By dictionary entry, the spelling of a word that is an action noun, else ''. */
  private readonly nouns = new Map<number, string>()

  constructor(
    private readonly isActionNoun: (noun: string) => boolean,
    private readonly isWanted: (candidate: Candidate) => boolean,
  ) {}

  passes(ids: TripleIds): boolean {
    const { chunks, count } = ids.chunker
    for (let index = 0; index < count - 1; index++) {
      const { content, contentStart, end, particle } = chunks[index]!
      if (content === NONE || content === end - 1) continue
      const written = particle === NONE ? ids.tokens.normal(end - 1) : ids.tokens.normal(particle)
      // The parser gives no case to は and も, nor to the に of a noun that it takes for a verb.
      if (particle === NONE && !/[はもに\s]$/.test(written)) continue
      const cases = /^[がはも\s]/.test(written) ? ['を', 'が'] : [written.replace(/[はも]$/, '')]
      for (let start = content; start >= Math.max(contentStart, content + 1 - MAX_NOUN_WORDS); start--) {
        const n = this.actionNounAt(ids, start, content + 1)
        if (n && this.verbsAfter(ids, index).some((v) => cases.some((c) => this.isWanted({ n, c, v }))))
          return true
      }
    }
    return false
  }

  private actionNounAt({ tokens }: TripleIds, start: number, end: number): string {
    const entry = tokens.entries[start]!
    const isOneWord = end === start + 1 && tokens.dictionary.isKnown(entry)
    let noun = isOneWord ? this.nouns.get(entry) : undefined
    if (noun !== undefined) return noun
    noun = normalizeWord(tokens.normal(start, end))
    if (!this.isActionNoun(noun)) noun = ''
    if (isOneWord) this.nouns.set(entry, noun)
    return noun
  }

  private verbsAfter(ids: TripleIds, index: number): string[] {
    const { chunks, count } = ids.chunker
    const verbs: string[] = []
    for (let at = index + 1; at < count && at <= index + MAX_DISTANCE; at++) {
      const chunk = chunks[at]!
      if (chunk.content === NONE) continue
      const word = ids.tokens.normal(chunk.content)
      if (/^[な無]/.test(word)) verbs.push('ある')
      if (chunk.kind !== Kind.Verb) continue
      verbs.push(normalizeVerb(ids.verbOf(chunk)))
      if (word === '行っ') verbs.push('行う', '行く')
      if (at === index + 1) break
    }
    return verbs
  }
}
