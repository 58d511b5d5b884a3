import { conjugate } from '../../text/conjugation'
import { formParts, type Voice } from '../forms'
import { type Construction, isCausativeSuffix, isPassiveSuffix } from './constructions'
import { fitBefore, isNegation, withoutRepeatedAspect } from './continuations'
import type { Edit } from './edits'
import { type Inflected, inflectLike } from './inflection'
import type { Obstacle } from './obstacles'
import { replacing, textOf } from './phrases'
import { honorificPrefix, politePhrase } from './politeness'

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

/** Replaces the noun, its particle and the light verb by ⟨v(n), form⟩, inflected as the light verb was. */
export function rewritePredicate(construction: Construction, form: string): Predicate | Obstacle {
  const voiced = withVoiceOfLightVerb(construction, form)
  if (!voiced) return 'voice'
  const { light, following } = construction
  const suffixes = following.slice(0, 1).filter((word) => isPassiveSuffix(word) || isCausativeSuffix(word))
  const last = suffixes[0] ?? light.at(-1)!
  const after = following.slice(suffixes.length)
  const continuation = last.conjugationForm.startsWith('命令') ? 'なさい' : textOf(after)
  const fit = fitBefore(voiced.form, continuation)
  const phrase = politePhrase(construction, withoutRepeatedAspect(voiced.form, continuation))
  const inflected = inflectLike(voiced.isPotential ? conjugate(phrase, 'potential') : phrase, last, after)
  if (fit === 'impossible' || !inflected) return 'ending'
  return {
    edits: editsFor(construction, { ...inflected, consumed: suffixes.length + inflected.consumed }),
    voice: voiced.voice,
    isAwkward: fit === 'awkward',
    isNegative: last.pos !== '動詞' || isNegation(continuation),
  }
}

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
function withVoiceOfLightVerb(construction: Construction, form: string): VoicedForm | undefined {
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
  return /^(する|しはじめる|しつづける|している)$/.test(ending)
    ? { form: startingWith('され'), voice: 'passive' }
    : undefined
}
