import { conjugate } from '../../text/conjugation'
import { formParts, phraseOf, type Voice } from '../forms'
import { type Construction, isCausativeSuffix, isPassiveSuffix } from './constructions'
import type { Edit } from './edits'
import { inflectLike } from './inflection'
import { isObstacle, type Obstacle } from './obstacles'
import { replacing, textOf } from './phrases'

export interface Predicate {
  edits: Edit[]
  voice: Voice
  /** Grammatical, but another form would read better. */
  isAwkward: boolean
  isNegative: boolean
}

const HONORIFIC = /^[おご御]/

// What follows the verb, from its auxiliaries on.
const PROGRESSIVE = /^[てで](い[るたてなまれ]|お[りるら]|る|ま[すせし])/
const INTENTION =
  /^(たい|たく|たかっ|ましょ|よ?う|[てで](まい[りる]|参[りる]|い[きこ](たい|ましょ|う)|行きたい|み[たよま]))/
const REQUEST = /^(なさい|[てで](くださ|下さ|ほし|欲し|もら|いただ|頂|くれ|おく|おき|おい|あげ))/
const DUTY = /^(なければ|なくては|ねば|べき|(もの|こと)と[すし]|ことが(でき|出来)|よう[に、]|ため)/
const NEGATION = /^([てで]い|[てで]お[りら]|られ|れ)?(な[いかくけ]|ません|ず|ぬ)/

/** Replaces the noun, its particle and the light verb by ⟨v(n), form⟩, inflected as the light verb was. */
export function rewritePredicate(construction: Construction, form: string): Predicate | Obstacle {
  const { light, following, noun, lead, phrases, nounPhrase, verbPhrase } = construction
  const suffix = isPassiveSuffix(following[0]) || isCausativeSuffix(following[0]) ? following[0] : undefined
  const after = following.slice(suffix ? 1 : 0)
  const tail = textOf(after)
  const word = suffix ?? light.at(-1)!
  const voiced = withVoiceOfLightVerb(construction, form)
  if (isObstacle(voiced)) return voiced
  const isImperative = word.conjugationForm.startsWith('命令')
  const fit = fitWithTail(voiced.form, isImperative ? 'なさい' : tail)
  if (fit === 'none') return 'ending'

  const ending = PROGRESSIVE.test(tail)
    ? voiced.form.replace(/(?<=し|され)ている$/, 'る').replace(/しる$/, 'する')
    : voiced.form
  const phrase = politePhrase(construction, ending)
  const inflected = inflectLike(voiced.isPotential ? conjugate(phrase, 'potential') : phrase, word, after)
  if (!inflected) return 'ending'

  const prefix =
    HONORIFIC.test(lead.at(-1)?.normal ?? '') && lead.at(-1)!.normal.length === 1 ? lead.slice(-1) : []
  const nounWords = [...prefix, ...noun, ...phrases[nounPhrase]!.particles]
  const verbWords = [...light, ...following.slice(0, (suffix ? 1 : 0) + inflected.consumed)]
  // The noun keeps the spelling it was written in.
  const text = inflected.text.replace(textOf(noun), () => noun.map((token) => token.surface).join(''))
  const edits =
    verbPhrase === nounPhrase + 1
      ? [replacing([...nounWords, ...verbWords], text)]
      : [replacing(nounWords, ''), replacing(verbWords, text)]
  const isNegative = word.pos !== '動詞' || (NEGATION.test(tail) && !DUTY.test(tail))
  return { edits, voice: voiced.voice, isAwkward: fit === 'awkward', isNegative }
}

/** The form with the light verb's own voice added: する + 行われる is される. */
function withVoiceOfLightVerb(construction: Construction, form: string) {
  const { following, isPassive, light, candidate } = construction
  const { voice, ending } = formParts(form)
  const as = (stem: string) =>
    form.slice(0, -ending.length) + ending.replace(/^する$/, `${stem}る`).replace(/^し/, stem)
  if (isCausativeSuffix(following[0])) return ending === 'する' ? { form: as('させ'), voice } : 'voice'
  if (!isPassiveSuffix(following[0]))
    return {
      form,
      voice,
      isPotential: voice === 'benefactive' && /^(いただける|もらえる)$/.test(candidate.v),
    }
  // 改善が見られる says only that something improves.
  if (isPassive && /^(見る|認める)$/.test(candidate.v) && voice === 'active') return { form, voice }
  // After 得る and 受ける, られる says "can".
  const isIchidan = light.at(-1)!.conjugationType === '一段'
  if (voice === 'benefactive') return isIchidan ? { form, voice, isPotential: true } : 'voice'
  if (!isPassive)
    return ending === 'する' && !isIchidan && candidate.c === 'を' ? { form: as('され'), voice } : 'voice'
  if (voice === 'passive') return candidate.v === '得る' ? { form, voice } : 'voice'
  return /^(する|しはじめる|しつづける|している)$/.test(ending)
    ? { form: as('され'), voice: 'passive' as const }
    : 'voice'
}

function fitWithTail(form: string, tail: string): 'good' | 'awkward' | 'none' {
  const isWilled = INTENTION.test(tail) || REQUEST.test(tail)
  if (form.endsWith('ようとする'))
    return INTENTION.test(tail) ? 'none' : isWilled || DUTY.test(tail) ? 'awkward' : 'good'
  if (form.endsWith('できる')) return isWilled || /^ことが(でき|出来)/.test(tail) ? 'none' : 'good'
  if (form.endsWith('される'))
    return REQUEST.test(tail)
      ? 'none'
      : isWilled || /^(ことが(でき|出来)|に[行来い])/.test(tail)
        ? 'awkward'
        : 'good'
  if (form.endsWith('ている'))
    return isWilled
      ? 'awkward'
      : /^([てで](き|く|い[くっき]|しま)|続|つづ|始|はじ)/.test(tail)
        ? 'none'
        : 'good'
  if (form.endsWith('てもらう')) return /^[てで](もら|いただ|くださ|下さ)/.test(tail) ? 'awkward' : 'good'
  const isRepeated =
    (form.endsWith('つづける') && /^(続|つづ)け/.test(tail)) ||
    (form.endsWith('はじめる') && /^(始|はじ)め/.test(tail))
  return isRepeated ? 'none' : 'good'
}

/** The phrase, as humble as the light verb was: 確認いたす, ご説明する, 協力していただく. */
function politePhrase({ candidate, verb, noun, lead }: Construction, form: string): string {
  const prefix = /^[おご御]$/.test(lead.at(-1)?.normal ?? '') ? lead.at(-1)!.normal : ''
  const written = prefix + textOf(noun)
  const isHonorific = HONORIFIC.test(written)
  if (form === 'する' && candidate.v === '致す' && (isHonorific || verb.endsWith('する')))
    return `${written}いたす`
  if (form === 'する' && candidate.v === '申し上げる' && !isHonorific) return verb.replace(/する$/, 'いたす')
  if (form === 'する' && /^(する|申し上げる)$/.test(candidate.v) && isHonorific) return `${written}する`
  if (/^(できる|される|させる)$/.test(form) && /^(できる|する)$/.test(candidate.v) && isHonorific)
    return written + form
  const isHumble = /^(いただく|いただける|賜る|頂戴する)$/.test(candidate.v)
  return phraseOf(verb, isHumble ? form.replace('てもらう', 'ていただく') : form)
}
