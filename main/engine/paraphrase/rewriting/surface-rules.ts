import verbSpellings from '../../../../resources/lexicon/verb-spellings.json'
import { getOrCreate } from '../../collections'
import { conjugate, type Inflection } from '../../text/conjugation'
import { type Candidate, candidateKey } from '../items'
import type { Paraphraser } from './paraphraser'

/** A rewrite that needs no parser: any of `stems`, then any of `endings`, becomes that stem + `replacement`. */
export interface SurfaceRule {
  /** The part of each noun that its verb shares: 調査, or 誘 of 誘い. */
  stems: string[]
  /** The rest of the noun, the particle and the inflected light verb, in each of its spellings. */
  endings: string[]
  replacement: string
}

/** Each inflection, what is matched after it, and what completes it to a sentence. */
const INFLECTIONS: [Inflection, matched: string, rest: string][] = [
  ['dictionary', '', '。'],
  ['past', '', '。'],
  ['te', '', 'いる。'],
  ['politeStem', 'ま', 'す。'],
  ['negativeStem', 'な', 'い。'],
  ['conditionalStem', 'ば', 'よい。'],
  ['continuative', '、', '終えた。'],
]

/** An argument that shows whether the rewrite changes case. */
const PROBE = '計画に'

const spellingsOf = (verb: string) => [verb, ...((verbSpellings as Record<string, string[]>)[verb] ?? [])]

/** The candidates' best rewrites in each inflection, less those that would change the case of another word. */
export function surfaceRules(paraphraser: Paraphraser, candidates: Iterable<Candidate>): SurfaceRule[] {
  const rules = new Map<string, SurfaceRule>()
  for (const candidate of candidates) {
    const { n, c, v } = candidate
    // The noun was the subject, so the sentence would need another.
    if (c === 'が') continue
    for (const [inflection, matched, rest] of INFLECTIONS) {
      const inflected = (verb: string) => conjugate(verb, inflection) + matched
      const after = plainRewrite(paraphraser, candidate, n + c + inflected(v), rest)
      if (after === undefined) continue
      const stem = sharedStart(n, after)
      const endings = spellingsOf(v).map((verb) => n.slice(stem.length) + c + inflected(verb))
      const replacement = after.slice(stem.length)
      const rule = getOrCreate(rules, `${endings[0]}\t${replacement}`, () => ({
        stems: [],
        endings,
        replacement,
      }))
      rule.stems.push(stem)
    }
  }
  return [...rules.values()]
}

function plainRewrite(paraphraser: Paraphraser, candidate: Candidate, words: string, rest: string) {
  const best = paraphraser
    .paraphrase(words + rest)
    .find((found) => candidateKey(found) === candidateKey(candidate))
  // している merges with a following いる, and しようとする refuses a wish; a surface rule sees neither.
  if (!best || /(ている|ようとする)$/.test(best.form)) return undefined
  const keepsCase = paraphraser
    .drafts(PROBE + words + rest)
    .some(({ rewrite }) => rewrite.text === PROBE + best.text)
  return keepsCase && best.text.endsWith(rest) ? best.text.slice(0, -rest.length) : undefined
}

function sharedStart(a: string, b: string): string {
  let length = 0
  while (length < a.length && a[length] === b[length]) length++
  return a.slice(0, length)
}
