import type { Parse, Span } from '../../text/parser'
import type { Token } from '../../text/tokens'
import { type Candidate, normalizeVerb, normalizeWord } from '../items'
import { type Phrase, phrasesOf, textOf } from './phrases'

/** An action noun and a light verb, where they stand in a sentence. */
export interface Construction {
  /** As the lexicon has it: 点検が行われた is ⟨点検, を, 行う⟩. */
  candidate: Candidate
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

/** Says whether a triple is one to look for. */
export type Wanted = (candidate: Candidate) => boolean

const MARKER = /^(が|を|に|と|で|へ|から)?(は|も)?$/
/** More words than this between a noun and its verb are a clause of their own, or a wrong parse. */
const MAX_DISTANCE = 4
const MAX_NOUN_WORDS = 3
const TAIL_TOKENS = 9

export const isPassiveSuffix = (token?: Token) => token?.pos1 === '接尾' && /^ら?れる$/.test(token.lemma)
export const isCausativeSuffix = (token?: Token) => token?.pos1 === '接尾' && /^さ?せる$/.test(token.lemma)

/** Finds what triples find, and also a noun marked by は or も, and がない. */
export function findConstructions(parse: Parse, isWanted: Wanted): Construction[] {
  const phrases = phrasesOf(parse)
  return phrases.flatMap(({ marker, head, words }, nounPhrase) => {
    const [, particle, focus = ''] = MARKER.exec(marker) ?? []
    if (words.length === 0 || (!particle && !focus)) return []
    const verbPhrases =
      head > nounPhrase + 1 && head <= nounPhrase + MAX_DISTANCE ? [nounPhrase + 1, head] : [nounPhrase + 1]
    for (const verbPhrase of verbPhrases) {
      const verb = lightVerbAt(parse, verbPhrase, particle)
      if (!verb) continue
      const { v, light, next } = verb
      const isPassive = isPassiveSuffix(parse.tokens[next]) && (particle ?? 'が') === 'が'
      const cases = isPassive ? ['を'] : particle ? [particle] : ['を', 'が']
      for (let start = Math.max(0, words.length - MAX_NOUN_WORDS); start < words.length; start++) {
        const noun = words.slice(start)
        const n = normalizeWord(textOf(noun))
        const c = noun[0]!.pos === '接頭詞' ? undefined : cases.find((c) => isWanted({ n, c, v }))
        if (!c) continue
        const span: Span = [noun[0]!.start, light.at(-1)!.end]
        const place = { phrases, nounPhrase, verbPhrase, noun, lead: words.slice(0, start) }
        return {
          candidate: { n, c, v },
          span,
          ...place,
          focus,
          light,
          following: parse.tokens.slice(next, next + TAIL_TOKENS),
          isPassive,
        }
      }
      break
    }
    return []
  })
}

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
