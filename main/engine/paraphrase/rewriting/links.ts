import type { Token } from '../../text/tokens'
import { type Phrase, textOf, tokensOf } from './phrases'

export type Role = 'genitive' | 'target' | 'means' | 'source' | 'partner' | 'quotation'

/** A link either gives a role, whose case depends on the verb, or has one adverbial counterpart. */
export const ROLES = new Map<string, Role>([
  ['の', 'genitive'],
  ['への', 'target'],
  ['に対する', 'target'],
  ['に対しての', 'target'],
  ['による', 'means'],
  ['からの', 'source'],
  ['との', 'partner'],
  ['という', 'quotation'],
])
export const ADVERBIALS = new Map([
  ['についての', 'について'],
  ['に関する', 'について'],
  ['にかんする', 'について'],
  ['に関しての', 'に関して'],
  ['における', 'において'],
  ['としての', 'として'],
  ['での', 'で'],
  ['までの', 'まで'],
  ['にわたる', 'にわたって'],
  ['に向けた', 'に向けて'],
  ['に向けての', 'に向けて'],
  ['に基づく', 'に基づいて'],
  ['に基づいた', 'に基づいて'],
  ['に応じた', 'に応じて'],
  ['に沿った', 'に沿って'],
  ['に合わせた', 'に合わせて'],
  ['をめぐる', 'をめぐって'],
  ['を巡る', 'を巡って'],
  ['を上回る', 'を上回って'],
  ['を踏まえた', 'を踏まえて'],
  ['を通じた', 'を通じて'],
  ['を使った', 'を使って'],
  ['を用いた', 'を用いて'],
  ['を活用した', 'を活用して'],
  ['を利用した', 'を利用して'],
])
/** After these words の says in what way, and has a particle for its counterpart: 三年ぶりの優勝 → 三年ぶりに優勝する. */
const ADVERBIAL_NOUNS: [RegExp, string][] = [
  [/.(ぶり|ごと|ため)$|^ため$/, 'に'],
  [/.(連続|同士|単位|主導)$|[^\d時分日週月年期空人民]間$/, 'で'],
]
export const adverbialParticle = ({ words }: Phrase) =>
  ADVERBIAL_NOUNS.find(([ending]) => ending.test(textOf(words)))?.[1]

const LONGEST_LINK = 6
const LINK_ENDINGS = new Set([...ROLES.keys(), ...ADVERBIALS.keys()].map((link) => link.at(-1)))

/** The words that tie a phrase to a later noun. */
export interface Link {
  text: string
  words: Token[]
  /** The phrase that it is attached to. In 橋（全長80m）の that is 橋, with the marker の. */
  phrase: Phrase
  index: number
}

/** The longest link that ends before phrase `end`. Those with a verb in them span two phrases. */
export function linkBefore(phrases: Phrase[], end: number): Link | undefined {
  // Most phrases end in no link, and are told by their last character.
  const last = phrases[end - 1]
  const ending = last && (last.particles.at(-1) ?? last.words.at(-1))?.normal.at(-1)
  if (ending && !LINK_ENDINGS.has(ending)) return undefined
  const placed = [end - 2, end - 1].flatMap((index) =>
    index < 0 ? [] : tokensOf(phrases[index]!).map((token) => ({ token, index })),
  )
  for (let at = Math.max(0, placed.length - LONGEST_LINK); at < placed.length; at++) {
    const words = placed.slice(at).map(({ token }) => token)
    const text = textOf(words)
    if (!(ROLES.has(text) || ADVERBIALS.has(text)) || words[0]!.pos !== '助詞') continue
    const marked = phrases[placed[at]!.index]!
    const index = marked.resumes ?? placed[at]!.index
    const phrase = { ...marked, words: phrases[index]!.words }
    if (phrase.words.length > 0) return { text, words, phrase, index }
  }
  return undefined
}
