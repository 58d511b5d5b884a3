import { getOrCreate } from '../../collections'
import { type Candidate, type PatternId, patternKey } from '../items'
import {
  CHANGE_NOUN,
  type Lexicon,
  type NounRule,
  type Pattern,
  type Reading,
  verbOf,
} from '../lexicon/lexicon'
import { nearest, type VerbDivergence } from './labels'
import type { Reason } from './verdict'

const EXAMPLES_SHOWN = 2
const NO_READING: Reading = { forms: [], arguable: [] }
/** 再調査 and 情報提供 behave as the two kanji that end them. */
const COMPOUND = /^.+(\p{sc=Han}{2})$/u
const TYPICAL_CHANGE_VERB = '一体化する'

/** What the lexicon says of a candidate, and on what ground. */
export interface Entry {
  reading: Reading
  reason: Extract<Reason, { kind: 'listed' | 'class' | 'usual' | 'similar-pattern' | 'unknown-pattern' }>
}

/** Finds a candidate's rule. Nouns go by their verb, so that 取組 and 取り組み are one. */
export class LexiconIndex {
  private readonly classesByVerb = new Map<string, string[]>()
  private readonly listedByRules = new Map<Pattern['rules'], Map<string, NounRule>>()
  private readonly similarPatterns = new Map<string, Pattern | null>()

  constructor(
    private readonly lexicon: Lexicon,
    private readonly divergence?: VerbDivergence,
  ) {
    for (const [name, nouns] of lexicon.classes) {
      for (const noun of nouns) getOrCreate(this.classesByVerb, this.classKey(noun), () => []).push(name)
    }
  }

  /** v(n), or for a compound that the lexicon lacks, the verb that it behaves as. */
  verbLike(noun: string): string | undefined {
    const verb = verbOf(this.lexicon, noun)
    if (verb) return verb
    const head = COMPOUND.exec(noun)?.[1]
    return head && this.lexicon.verbs.get(head)
  }

  verbKey(noun: string): string {
    return this.verbLike(noun) ?? noun
  }

  /** Nouns with one key are in the same classes. */
  classKey(noun: string): string {
    return this.lexicon.reassigned?.has(noun) ? noun : this.verbKey(noun)
  }

  classesOf(noun: string): readonly string[] {
    const own = this.classesByVerb.get(this.classKey(noun)) ?? this.classesByVerb.get(this.verbKey(noun))
    return own ?? (CHANGE_NOUN.test(noun) ? this.classesByVerb.get(TYPICAL_CHANGE_VERB) : undefined) ?? []
  }

  entryOf(candidate: Candidate): Entry {
    const pattern = this.lexicon.patterns.get(patternKey(candidate))
    const entry = pattern && this.entryIn(pattern, candidate.n)
    if (entry && !(pattern.isOpen && entry.reason.kind === 'usual')) return entry
    const similar = this.patternLike(candidate)
    if (!similar) return { reading: NO_READING, reason: { kind: 'unknown-pattern' } }
    const { reading } = this.entryIn(similar, candidate.n)
    return {
      reading,
      reason: { kind: 'similar-pattern', pattern: patternKey(similar), forms: reading.forms },
    }
  }

  /** The rule that lists the noun, else the first that names a class of it, else the usual forms. */
  private entryIn(pattern: Pattern, noun: string): Entry {
    const listed = getOrCreate(this.listedByRules, pattern.rules, () => this.listedNouns(pattern))
    const own =
      listed.get(noun) ?? listed.get(this.verbKey(noun)) ?? listed.get(COMPOUND.exec(noun)?.[1] ?? noun)
    if (own) return { reading: own, reason: { kind: 'listed', forms: own.forms } }
    const classes = this.classesOf(noun)
    for (const rule of pattern.rules) {
      const name = rule.classes.find((ruleClass) => classes.includes(ruleClass))
      if (name === undefined) continue
      const like = this.typicalNouns(name, noun, listed)
      return { reading: rule, reason: { kind: 'class', name, like, forms: rule.forms } }
    }
    return { reading: pattern, reason: { kind: 'usual', forms: pattern.forms } }
  }

  /** By noun and by verb. The first rule to list a noun wins. */
  private listedNouns(pattern: Pattern): Map<string, NounRule> {
    const listed = new Map<string, NounRule>()
    for (const rule of pattern.rules.toReversed()) {
      for (const noun of rule.nouns) listed.set(this.verbKey(noun), rule)
    }
    for (const rule of pattern.rules.toReversed()) for (const noun of rule.nouns) listed.set(noun, rule)
    return listed
  }

  /** Others of the class that are no exception to its rule. */
  private typicalNouns(name: string, noun: string, listed: Map<string, NounRule>): string[] {
    const like: string[] = []
    for (const member of this.lexicon.classes.get(name)!) {
      if (member !== noun && !listed.has(member)) like.push(member)
      if (like.length === EXAMPLES_SHOWN) break
    }
    return like.length > 0 ? like : [noun]
  }

  private patternLike({ c, v }: PatternId): Pattern | null {
    const { divergence } = this
    if (!divergence) return null
    return getOrCreate(this.similarPatterns, patternKey({ c, v }), () => {
      const known = [...this.lexicon.patterns.values()].filter((other) => other.c === c && !other.isOpen)
      return nearest(v, known, (other) => other.v, divergence) ?? null
    })
  }
}
