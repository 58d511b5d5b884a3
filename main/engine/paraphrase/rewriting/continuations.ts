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
  PROGRESSIVE.test(continuation) ? form.replace(/している$/, 'する').replace(/されている$/, 'される') : form

export const isNegation = (continuation: string) => NEGATION.test(continuation) && !DUTY.test(continuation)
