import { conjugate } from '../../text/conjugation'
import type { Token } from '../../text/tokens'
import { formParts, phraseOf, type Voice } from '../forms'
import { type Construction, isCausativeSuffix, isPassiveSuffix } from './constructions'
import type { Edit } from './edits'
import type { Frame } from './grammar'
import { type Inflected, inflectLike } from './inflection'
import type { Obstacle } from './obstacles'
import { replacing, textOf } from './phrases'

/** What follows the verb, from its auxiliaries on, and how well each form goes before it. */

const PROGRESSIVE = /^[てで](い[るたてなまれ]|お[りるら]|る|ま[すせし])/
const INTENTION =
  /^(た[いく]|たかっ|ましょ|よ?う|[てで]((まい|参)[りる]|(い[きこ]|行き)(たい|ましょ|う)|み[たよま]))/
const REQUEST = /^(なさい|[てで](くださ|下さ|ほし|欲し|もら|いただ|頂|くれ|お[くきい]|あげ))/
const DUTY = /^(なければ|なくては|ねば|べき|(もの|こと)と[すし]|よう[に、]|ため)/
const ABILITY = /^ことが(でき|出来)/
const ERRAND = /^に[行来い]/
const CONTINUING = /^(続|つづ)け/
const BEGINNING = /^(始|はじ)め/
const CHANGE = /^[てで](き|く|い[くっき]|しま)/
const FAVOUR = /^[てで](もら|いただ|くださ|下さ)/
const NEGATION = /^([てで]い|[てで]お[りら])?(な[いかくけ]|ません|ず|ぬ)/

/** By how a form ends: the continuations that rule it out, and those before which it reads badly. */
const CLASHES: Record<string, { impossible: RegExp[]; awkward: RegExp[] }> = {
  ようとする: { impossible: [INTENTION], awkward: [REQUEST, DUTY, ABILITY] },
  できる: { impossible: [INTENTION, REQUEST, ABILITY], awkward: [] },
  される: { impossible: [REQUEST], awkward: [INTENTION, ABILITY, ERRAND] },
  ている: { impossible: [CHANGE, CONTINUING, BEGINNING], awkward: [INTENTION, REQUEST] },
  てもらう: { impossible: [], awkward: [FAVOUR] },
  つづける: { impossible: [CONTINUING], awkward: [] },
  はじめる: { impossible: [BEGINNING], awkward: [] },
}

export function fitBefore(form: string, continuation: string): 'good' | 'awkward' | 'impossible' {
  const clashes = Object.entries(CLASHES).find(([ending]) => form.endsWith(ending))?.[1]
  const matches = (pattern: RegExp) => pattern.test(continuation)
  return clashes?.impossible.some(matches)
    ? 'impossible'
    : clashes?.awkward.some(matches)
      ? 'awkward'
      : 'good'
}

/** している before ている is said once: 関係を持っている → 関係している. */
export const withoutRepeatedAspect = (form: string, continuation: string) =>
  PROGRESSIVE.test(continuation)
    ? form.replace(/している$|したことがある$/, 'する').replace(/されている$/, 'される')
    : form

export const isNegation = (continuation: string) => NEGATION.test(continuation) && !DUTY.test(continuation)

/** The お, ご or 御 before the noun, if it is a word of its own. */
export const honorificPrefix = ({ lead }: Construction): Token[] =>
  lead.slice(-1).filter(({ normal }) => /^[おご御]$/.test(normal))

/** The noun with its prefix, if it has one: ご説明, お願い. */
export function honorificNoun(construction: Construction): string | undefined {
  const written = textOf([...honorificPrefix(construction), ...construction.noun])
  return /^[おご御]/.test(written) ? written : undefined
}

/** ⟨v(n), form⟩, as humble as the light verb was: 確認いたす, ご説明する, 協力していただく. */
export function politePhrase(construction: Construction, form: string): string {
  const { verb, candidate } = construction
  const honorific = honorificNoun(construction)
  const humble = verb.replace(/する$/, 'いたす')
  switch (candidate.v) {
    case '致す':
      if (form === 'する') return honorific ? `${honorific}いたす` : humble
      break
    case '申し上げる':
    case '差し上げる':
      if (form === 'する') return honorific ? `${honorific}する` : humble
      break
    case 'する':
    case 'できる':
      if (honorific && /^(する|できる|される|させる)$/.test(form)) return honorific + form
      break
    case '終える':
      return phraseOf(verb, form.replace('しおわる', 'し終える'))
    case '相次ぐ':
      return phraseOf(verb, form.replace('繰り返し+', '相次いで+'))
    case 'くれる':
    case 'くださる':
      if (form === 'する') return conjugate(verb, 'te') + candidate.v
      break
    case 'いただく':
    case 'いただける':
    case '賜る':
    case '頂戴する':
      return phraseOf(verb, form.replace('てもらう', 'ていただく'))
  }
  return phraseOf(verb, form)
}

export interface Predicate {
  edits: Edit[]
  voice: Voice
  /** Grammatical, but another form would read better. */
  isAwkward: boolean
  isNegative: boolean
}

interface VoicedForm {
  form: string
  /** What decides the case of the arguments. */
  voice: Voice
  isPotential?: boolean
}

/** Replaces the noun, its particle and the light verb by ⟨v(n), form⟩, inflected as the light verb was. `bound` joins the verb. */
export function rewritePredicate(
  written: Construction,
  bound: Token[],
  form: string,
  frame: Frame,
): Predicate | Obstacle {
  const construction =
    bound.length === 0
      ? written
      : {
          ...written,
          verb: textOf(bound) + written.verb,
          noun: [...bound, ...written.noun],
          lead: written.lead.slice(0, written.lead.length - bound.length),
        }
  const voiced = withVoiceOfLightVerb(construction, form, frame)
  if (!voiced) return 'voice'
  const { light, following } = construction
  const suffixes = following.slice(0, 1).filter((word) => isPassiveSuffix(word) || isCausativeSuffix(word))
  const last = suffixes[0] ?? light.at(-1)!
  const after = following.slice(suffixes.length)
  // The tokenizer reads 行なえます as an order followed by ます.
  if (last.conjugationForm.startsWith('命令') && after[0]?.lemma === 'ます') return 'ending'
  const continuation = last.conjugationForm.startsWith('命令') ? 'なさい' : continuationOf(last, after)
  const fit = fitBefore(voiced.form, continuation)
  const phrase = politePhrase(
    construction,
    withoutRepeatedAspect(asState(construction, voiced.form, continuation), continuation),
  )
  const inflected = inflectLike(voiced.isPotential ? conjugate(phrase, 'potential') : phrase, last, after)
  if (fit === 'impossible' || !inflected) return 'ending'
  return {
    edits: editsFor(construction, { ...inflected, consumed: suffixes.length + inflected.consumed }),
    voice: voiced.voice,
    isAwkward: fit === 'awkward',
    isNegative: last.pos !== '動詞' || isNegation(continuation),
  }
}

/** 指摘がある tells of what stands said, so outside the past it is 指摘されている. */
const asState = ({ candidate }: Construction, form: string, continuation: string) =>
  candidate.v === 'ある' && form === 'される' && /^(ます|ません)?(。|が|$)/.test(continuation)
    ? 'されている'
    : form

/** After a dictionary form, よう says "so that" and not "let us". */
const continuationOf = (verb: Token, after: Token[]) =>
  verb.conjugationForm.endsWith('基本形') && after[0]?.normal === 'よう' ? 'ため' : textOf(after)

/** Where words stand between the noun and the verb, the noun moves to the verb. */
function editsFor(construction: Construction, { text, consumed }: Inflected): Edit[] {
  const { noun, light, following, phrases, nounPhrase, verbPhrase } = construction
  const nounWords = [...honorificPrefix(construction), ...noun, ...phrases[nounPhrase]!.particles]
  const verbWords = [...light, ...following.slice(0, consumed)]
  const asWritten = text.replace(textOf(noun), () => noun.map(({ surface }) => surface).join(''))
  if (verbPhrase === nounPhrase + 1) return [replacing([...nounWords, ...verbWords], asWritten)]
  return [replacing(nounWords, ''), replacing(verbWords, asWritten)]
}

/** The form with the light verb's own voice added: する + 行われる is される. Undefined where the two clash. */
function withVoiceOfLightVerb(
  construction: Construction,
  form: string,
  frame: Frame,
): VoicedForm | undefined {
  const { following, isPassive, light, candidate } = construction
  const { voice, ending } = formParts(form)
  const startingWith = (stem: string) =>
    form.slice(0, -ending.length) + (ending === 'する' ? `${stem}る` : ending.replace(/^し/, stem))
  if (isCausativeSuffix(following[0]))
    return ending === 'する' ? { form: startingWith('させ'), voice } : undefined
  if (!isPassiveSuffix(following[0])) {
    return {
      form,
      voice,
      isPotential: voice === 'benefactive' && /^(いただける|もらえる)$/.test(candidate.v),
    }
  }
  // られる after 得る or 受ける says "can".
  const mayBePotential = light.at(-1)!.conjugationType === '一段'
  if (voice === 'benefactive') return mayBePotential ? { form, voice, isPotential: true } : undefined
  // With the noun still an object, れる shows respect or harm, as it does on v(n).
  if (!isPassive) {
    const isKept = ending === 'する' && !mayBePotential && candidate.c === 'を'
    return isKept ? { form: startingWith('され'), voice } : undefined
  }
  // 改善が見られる and 支持が得られる say no more than 改善する and 支持される.
  if (
    /^(見る|認める)$/.test(candidate.v) ? voice === 'active' : candidate.v === '得る' && voice === 'passive'
  )
    return { form, voice }
  // A verb with no object has no passive either: 流通が行われる → 流通する.
  if (frame.standsAlone && !frame.target) return voice === 'active' ? { form, voice } : undefined
  return /^(する|しはじめる|しつづける|している)$/.test(ending)
    ? { form: startingWith('され'), voice: 'passive' }
    : undefined
}
