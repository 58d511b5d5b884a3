import { compareText } from '../collections'
import { type PatternId, patternKey } from '../paraphrase/items'
import { type Lexicon, verbOf } from '../paraphrase/lexicon/lexicon'
import type { TripleCounts } from './triple-table'

const MIN_ACTION_NOUNS = 3
const NOUNS_SHOWN = 5
/** Added to the denominators, so that a noun or a pattern seen a few times cannot score high by chance. */
const NOUN_PRIOR = 2
const PATTERN_PRIOR = 10

export interface PatternScore extends PatternId {
  score: number
  /** Occurrences with an action noun, and their share of all its occurrences. */
  count: number
  actionShare: number
  /** How many different action nouns it takes, and the most frequent of them. */
  nounCount: number
  nouns: string[]
}

/** The rows of one ⟨c,v⟩ in the counts. */
interface Group extends PatternId {
  from: number
  to: number
  isLight: boolean
}

/** Listed patterns include look-alikes, which have no form. */
export function isLightVerb(lexicon: Lexicon, id: PatternId): boolean {
  const pattern = lexicon.patterns.get(patternKey(id))
  return pattern !== undefined && [pattern, ...pattern.rules].some(({ forms }) => forms.length > 0)
}

function* groupsOf({ words, size, c, v }: TripleCounts, lexicon: Lexicon): Generator<Group> {
  for (let from = 0, to = 0; from < size; from = to) {
    while (to < size && v[to] === v[from] && c[to] === c[from]) to++
    const id = { c: words[c[from]!]!, v: words[v[from]!]! }
    yield { ...id, from, to, isLight: isLightVerb(lexicon, id) }
  }
}

/**
 * Scores every ⟨c,v⟩ by how much it behaves like a light verb: it takes many different action nouns, and
 * they are nouns that elsewhere go with light verbs. Highest first. The formula is in docs/corpus.md.
 */
export function scorePatterns(triples: TripleCounts, lexicon: Lexicon): PatternScore[] {
  const { words, n, count } = triples
  const groups = [...groupsOf(triples, lexicon)]
  const isAction = words.map((word) => verbOf(lexicon, word) !== undefined)
  const [uses, lightUses] = [new Float64Array(words.length), new Float64Array(words.length)]
  for (const { from, to, isLight } of groups) {
    for (let row = from; row < to; row++) {
      uses[n[row]!]! += count[row]!
      if (isLight) lightUses[n[row]!]! += count[row]!
    }
  }

  const scoreOf = ({ c, v, from, to, isLight }: Group): PatternScore[] => {
    const actionRows: number[] = []
    let [all, withAction, evidence] = [0, 0, 0]
    for (let row = from; row < to; row++) {
      const [noun, own] = [n[row]!, count[row]!]
      all += own
      if (!isAction[noun]) continue
      actionRows.push(row)
      withAction += own
      // The pattern's own occurrences are left out, so being listed does not raise its score.
      evidence += (own * (lightUses[noun]! - (isLight ? own : 0))) / (uses[noun]! - own + NOUN_PRIOR)
    }
    if (actionRows.length < MIN_ACTION_NOUNS) return []
    const score = (evidence / (all + PATTERN_PRIOR)) * Math.log2(1 + actionRows.length)
    const frequent = actionRows.sort((a, b) => count[b]! - count[a]!).slice(0, NOUNS_SHOWN)
    const nouns = frequent.map((row) => words[n[row]!]!)
    return [
      { c, v, score, count: withAction, actionShare: withAction / all, nounCount: actionRows.length, nouns },
    ]
  }
  return groups
    .flatMap(scoreOf)
    .sort((a, b) => b.score - a.score || compareText(patternKey(a), patternKey(b)))
}

/** The best patterns that are not listed. が + v is passed over where を + v is listed: it is its passive. */
export function suggestPatterns(triples: TripleCounts, lexicon: Lexicon, limit: number): PatternScore[] {
  const isListed = (id: PatternId) => lexicon.patterns.has(patternKey(id))
  return scorePatterns(triples, lexicon)
    .filter(
      ({ c, v, score }) => score > 0 && !isListed({ c, v }) && !(c === 'が' && isListed({ c: 'を', v })),
    )
    .slice(0, limit)
}
