import type { Parse, Span } from '../../text/parser'
import type { Token } from '../../text/tokens'
import { type Candidate, normalizeVerb, normalizeWord } from '../items'
import { type Phrase, phrasesOf, textOf } from './phrases'

/** An action noun and a light verb, where they stand in a sentence. */
export interface Construction {
  /** As the lexicon has it: 点検が行われた is ⟨点検, を, 行う⟩. */
  candidate: Candidate
  /** v(n). */
  verb: string
  /** From the noun to the light verb, without its auxiliaries. */
  span: Span
  phrases: Phrase[]
  nounPhrase: number
  verbPhrase: number
  /** The words of n. */
  noun: Token[]
  /** The words before n in its phrase: ご in ご説明, 実態 in 実態調査. */
  lead: Token[]
  /** は or も, where one replaces or follows the case particle. */
  focus: string
  /** The light verb: one word, or 実施 + する. ない stands for ある, negated. */
  light: Token[]
  /** The first few tokens after the light verb. */
  following: Token[]
  /** The noun is the subject of a passive light verb. */
  isPassive: boolean
}

/** v(n) of a triple that is one to look for; undefined for any other. */
export type VerbOfCandidate = (candidate: Candidate) => string | undefined

const MARKER = /^(が|を|に|と|で|へ|から)?(は|も)?$/
/** More phrases than this between a noun and its verb are a clause of their own, or a wrong parse. */
export const MAX_DISTANCE = 4
export const MAX_NOUN_WORDS = 3
const TAIL_TOKENS = 9

export const isPassiveSuffix = (token?: Token) => token?.pos1 === '接尾' && /^ら?れる$/.test(token.lemma)
export const isCausativeSuffix = (token?: Token) => token?.pos1 === '接尾' && /^さ?せる$/.test(token.lemma)

/** Finds what triples find, and also a noun marked by は or も, and がない. */
export function findConstructions(parse: Parse, verbOf: VerbOfCandidate): Construction[] {
  const phrases = phrasesOf(parse)
  return phrases.flatMap(({ marker, head, words }, nounPhrase) => {
    const [, particle, focus = ''] = MARKER.exec(marker) ?? []
    if (words.length === 0 || (!particle && !focus)) return []
    const isNear = head > nounPhrase + 1 && head <= nounPhrase + MAX_DISTANCE
    const verbPhrase = isNear && parse.bunsetsu[nounPhrase + 1]!.kind !== 'verb' ? head : nounPhrase + 1
    const lightVerb = lightVerbAt(parse, verbPhrase, particle)
    if (!lightVerb) return []
    const { v, light, next } = lightVerb
    const isPassive = isPassiveSuffix(parse.tokens[next]) && (particle ?? 'が') === 'が'
    const cases = isPassive ? ['を'] : particle ? [particle] : ['を', 'が']
    const found = nounAmong(words, cases, v, verbOf)
    if (!found) return []
    const span: Span = [found.noun[0]!.start, light.at(-1)!.end]
    const following = parse.tokens.slice(next, next + TAIL_TOKENS)
    return { ...found, span, phrases, nounPhrase, verbPhrase, focus, light, following, isPassive }
  })
}

/** The longest end of a noun phrase that makes a candidate: 効率 + 化, or 調査 in 実態調査. */
function nounAmong(words: Token[], cases: string[], v: string, verbOf: VerbOfCandidate) {
  for (let start = Math.max(0, words.length - MAX_NOUN_WORDS); start < words.length; start++) {
    const noun = words.slice(start)
    // In 業務効率化 the noun is 効率化, but 植民地化 is whole.
    const isCompound = noun.length > 2 && noun.at(-1)!.normal === '化' && noun[1]!.pos1 !== '接尾'
    if (noun[0]!.pos === '接頭詞' || isCompound) continue
    const n = normalizeWord(textOf(noun))
    for (const c of cases) {
      const verb = verbOf({ n, c, v })
      if (verb)
        return { candidate: { n, c, v }, verb: spelledLike(n, verb), noun, lead: words.slice(0, start) }
    }
  }
  return undefined
}

/** The lexicon has one verb for あいさつ and 挨拶; a rewrite keeps the writer's spelling. */
const spelledLike = (noun: string, verb: string) =>
  /..する$/.test(verb) && !/^[おご御]/.test(noun) ? `${noun}する` : verb

function lightVerbAt({ tokens, bunsetsu }: Parse, index: number, particle?: string) {
  const phrase = bunsetsu[index]
  if (!phrase || phrase.content < phrase.from) return undefined
  const light = tokens.slice(phrase.contentStart, phrase.content + 1)
  const last = light.at(-1)!
  const next = phrase.content + 1
  if (/^(ない|無い)$/.test(last.lemma)) return { v: 'ある', light, next }
  if (phrase.kind !== 'verb') return undefined
  // 行っ is both 行く and 行う, and only a goal makes it 行く.
  const lemma = last.normal === '行っ' && particle !== 'に' && particle !== 'へ' ? '行う' : last.lemma
  return { v: normalizeVerb(textOf(light.slice(0, -1)) + lemma), light, next }
}
