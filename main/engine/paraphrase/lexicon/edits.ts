import { patternKey } from '../items'
import type { Lexicon, Pattern } from './lexicon'

/** A project's differences from the shipped lexicon, by name. Null takes a shipped entry out. */
export interface LexiconEdits {
  patterns: [key: string, pattern: Pattern | null][]
  verbs: [noun: string, verb: string | null][]
  classes: [name: string, nouns: readonly string[] | null][]
}

function edited<Value>(base: ReadonlyMap<string, Value>, edits: [string, Value | null][]) {
  if (edits.length === 0) return base
  const result = new Map(base)
  for (const [key, value] of edits) {
    if (value === null) result.delete(key)
    else result.set(key, value)
  }
  return result
}

export const applyEdits = (base: Lexicon, edits: LexiconEdits): Lexicon => ({
  patterns: edited(base.patterns, edits.patterns),
  verbs: edited(base.verbs, edits.verbs),
  classes: edited(base.classes, edits.classes),
  reassigned: new Set(new Map(edits.verbs).keys()),
})

/** The lexicon with its model-written labels off: it says which phrases are candidates, and nothing more. */
export const withoutLabels = ({ patterns, verbs }: Lexicon): Lexicon => ({
  patterns: new Map([...patterns.values()].map(({ c, v }) => [patternKey({ c, v }), openPattern(c, v)])),
  verbs,
  classes: new Map(),
})

export const openPattern = (c: string, v: string): Pattern => ({
  c,
  v,
  forms: [],
  arguable: [],
  rules: [],
  isOpen: true,
})
