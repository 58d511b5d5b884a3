import { getOrCreate } from '../../collections'
import { type Lexicon, type NounRule, type Pattern, type Reading, verbOf } from '../lexicon/lexicon'
import type { Reason } from './verdict'

const EXAMPLES_SHOWN = 2

/** What the lexicon says of a candidate, and on what ground. */
export interface Entry {
  /** The same object for all the candidates that one rule covers. */
  reading: Reading
  reason: Extract<Reason, { kind: 'listed' | 'class' | 'usual' | 'similar-pattern' | 'unknown-pattern' }>
}

/** Finds a noun's classes and rule. Nouns go by their verb, so that 取組 and 取り組み are one. */
export class LexiconIndex {
  private readonly classesByVerb = new Map<string, string[]>()
  private readonly listedByPattern = new Map<Pattern, Map<string, NounRule>>()

  constructor(private readonly lexicon: Lexicon) {
    for (const [name, nouns] of lexicon.classes) {
      for (const noun of nouns) getOrCreate(this.classesByVerb, this.verbKey(noun), () => []).push(name)
    }
  }

  classesOf(noun: string): readonly string[] {
    return this.classesByVerb.get(this.verbKey(noun)) ?? []
  }

  /** The rule that lists the noun, else the first that names a class of it, else the usual forms. */
  entryOf(pattern: Pattern, noun: string): Entry {
    const listed = getOrCreate(this.listedByPattern, pattern, () => this.listedNouns(pattern))
    const own = listed.get(noun) ?? listed.get(this.verbKey(noun))
    if (own) return { reading: own, reason: { kind: 'listed', forms: own.forms } }
    const classes = this.classesOf(noun)
    for (const rule of pattern.rules) {
      const name = rule.classes.find((ruleClass) => classes.includes(ruleClass))
      if (name === undefined) continue
      const like = this.typicalNouns(name, noun, listed, rule)
      return { reading: rule, reason: { kind: 'class', name, like, forms: rule.forms } }
    }
    return { reading: pattern, reason: { kind: 'usual', forms: pattern.forms } }
  }

  private verbKey(noun: string): string {
    return verbOf(this.lexicon, noun) ?? noun
  }

  /** By noun and by verb. The first rule to list a noun wins. */
  private listedNouns(pattern: Pattern): Map<string, NounRule> {
    const listed = new Map<string, NounRule>()
    for (const rule of pattern.rules.toReversed()) {
      for (const noun of rule.nouns) listed.set(noun, rule).set(this.verbKey(noun), rule)
    }
    return listed
  }

  private typicalNouns(name: string, noun: string, listed: Map<string, NounRule>, rule: NounRule): string[] {
    const like: string[] = []
    for (const member of this.lexicon.classes.get(name)!) {
      if (member !== noun && (listed.get(member) ?? rule) === rule) like.push(member)
      if (like.length === EXAMPLES_SHOWN) break
    }
    return like
  }
}
