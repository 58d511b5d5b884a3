import { conjugate, type Inflection } from '../text/conjugation'
import { type Localized, UserError } from '../user-error'

export const FORM_KINDS = [
  'none',
  'voice',
  'aspect',
  'mood',
  'voice+aspect',
  'voice+mood',
  'adverb',
  'adverb+auxiliary',
] as const

/** A line of the list of forms. `form` is an ending on する, after an optional adverb and +. */
export interface ListedForm {
  form: string
  kind: (typeof FORM_KINDS)[number]
  gloss: Localized
}

/** What a form does to the verb's arguments. */
export type Voice = 'active' | 'causative' | 'passive' | 'benefactive' | 'potential'

export interface FormParts {
  /** Empty where there is none. */
  adverb: string
  /** The form without its adverb. */
  ending: string
  voice: Voice
}

const MAX_FORM_LENGTH = 40

/** How an ending begins: which part of it is する, and in which inflection. The first match decides. */
const OPENINGS: [RegExp, Inflection][] = [
  [/^する|^す(?=べ[きしく])/, 'dictionary'],
  [/^させ/, 'causative'],
  [/^され/, 'passive'],
  [/^でき/, 'potential'],
  [/^すれ(?=ば)/, 'conditionalStem'],
  [/^せ(?=[ずざぬね])/, 'classicalNegativeStem'],
  [/^しよう/, 'volitional'],
  [/^しろ$/, 'imperative'],
  [/^して/, 'te'],
  [/^した(?!い|く|が[るっ]|かっ|けれ)/, 'past'],
  [/^し(?=な(い|く|けれ|かっ|きゃ))/, 'negativeStem'],
  [/^し(?=ま[すせ]|まし)/, 'politeStem'],
  [/^し(?=.)/, 'continuative'],
]

/** Kanji spellings of listed forms, and of the words in them. */
const SPELLINGS: [RegExp, string][] = [
  [/し始める$/, 'しはじめる'],
  [/し続ける$/, 'しつづける'],
  [/し終わ?る$/, 'しおわる'],
  [/し出す$/, 'しだす'],
  [/て貰う$/, 'てもらう'],
  [/た事がある$/, 'たことがある'],
  [/(^|\+)出来/, '$1でき'],
]

/** No stray Latin letter or symbol, and no し that is the start of another word, as in しんらい or しょうかい. */
const IS_SPELLED_RIGHT =
  /^([\dぁ-ゖァ-ヺー々\p{sc=Han}]+\+)*(?!し[んっーゃゅょ])[ぁ-ゖァ-ヺー々\p{sc=Han}]+$/u

const AFTER_PLAIN =
  '$|こと|よう|つもり|はず|べ[きしく]|の|ん[だで]|だ[ろけ]|でしょ|らし|そう|みたい|かも|と|ため|ば[かり]|わけ|もの|しか|ほ[かう]|ま[いで]|に|な'
const AFTER_TE =
  '$|い[るたなまくっこきてれらよ]|い$|[みおしあやもほごは][るたなまくっこきてれらよいりげしえ]|く[るれだ]|き[たてま]|こ[なよ]|さしあげ|から|ばかり|[るた]$'
const AFTER_STEM =
  'はじめ|だ[さしすせそ]|つづけ|おわ|おえ|なお[さしすせそ]|あ[うえっわ]|き[るっれら]|か[けねた]|そ[うこび]|すぎ|やす[いくかさ]|にく[いくかさ]|づら|が[ちた]|た[いくかがけり]|うる|え[るなた]|ながら|なさ|つつ|つくす|まく[るっ]|わすれ|なれ|[こと]む|とげ|とお[すし]|ぬく|つける|に[いきく]'

/** What may come after each opening, besides a word in kanji. A typed phrase in kana often starts like a form. */
const CONTINUATIONS: [RegExp, string][] = [
  [/^(させ|され|でき)(られ)?る|^する/, AFTER_PLAIN],
  [/^(させ|され|でき)(られ)?て|^して/, AFTER_TE],
  [/^(させ|され|でき)(られ)?/, `${AFTER_STEM}|た|な[いくかけき]|ま[すせし]|よう|れば|ず|ぬ|ろ$`],
  [/^しよう/, '$|と|か'],
  [/^した(?![いくかがけ])/, `${AFTER_PLAIN}|ら|り`],
  [/^し(?!ろ$|な[いくけかき]|ま[すせし])/, AFTER_STEM],
]

function goesOnAsAForm(ending: string): boolean {
  const [opening, next] = CONTINUATIONS.find(([start]) => start.test(ending)) ?? [/^/, '']
  return new RegExp(`^(\\p{sc=Han}|${next})`, 'u').test(ending.replace(opening, ''))
}

/** The one spelling under which a form is stored: 'すぐに ＋ し始める' → 'すぐに+しはじめる'. Refuses what is no form. */
export function normalizeForm(typed: string): string {
  const bare = typed
    .normalize('NFKC')
    .replace(/\s/g, '')
    .replace(/^[~〜]|(?<=\+)[~〜]/g, '')
  const form = bare === 'φ' ? 'する' : SPELLINGS.reduce((text, [from, to]) => text.replace(from, to), bare)
  if (isForm(form) && IS_SPELLED_RIGHT.test(form)) return form
  throw notAForm(typed)
}

function notAForm(typed: string): UserError {
  const shown = typed.slice(0, MAX_FORM_LENGTH)
  return new UserError(
    `"${shown}" is not a form. Write it as an ending on する, such as させる, してみる or すぐに+する.`,
    `「${shown}」は形式として読めません。「させる」「してみる」「すぐに+する」のように「する」の形で書いてください。`,
  )
}

export function isForm(form: string): boolean {
  const words = form.split('+')
  const ending = words.at(-1)!
  return (
    form.length <= MAX_FORM_LENGTH &&
    !words.includes('') &&
    OPENINGS.some(([opening]) => opening.test(ending))
  )
}

export function formParts(form: string): FormParts {
  const words = form.split('+')
  const ending = words.pop()!
  return { adverb: words.join(''), ending, voice: voiceOf(ending) }
}

function voiceOf(ending: string): Voice {
  if (ending.startsWith('させ')) return 'causative'
  if (ending.startsWith('され')) return 'passive'
  if (ending.startsWith('でき')) return 'potential'
  return /^して(もら|いただ|頂)/.test(ending) ? 'benefactive' : 'active'
}

/** The phrase ⟨v(n), form⟩: 怒る, させる → 怒らせる; 再建する, 繰り返し+する → 繰り返し再建する. */
export function phraseOf(verb: string, form: string): string {
  const { adverb, ending } = formParts(form)
  for (const [opening, inflection] of OPENINGS) {
    const match = opening.exec(ending)
    if (!match) continue
    const inflected = conjugate(verb, inflection)
    const rest = ending.slice(match[0].length)
    // させ, され and でき are stems: the rest of the ending takes the place of their る.
    const dropsRu = /^(させ|され|でき)/.test(ending) || (match[0] === 'す' && verb.endsWith('する'))
    return adverb + (dropsRu ? inflected.slice(0, -1) : inflected) + rest
  }
  return adverb + verb + ending
}

/**
 * The form that a person means by what they typed: a form (してみる) or the whole phrase (すぐに誘ってみる,
 * for the verb 誘う). Refuses what is neither, and unless it is `listed`, an ending that Japanese does not have.
 */
export function readTypedForm(typed: string, verb: string | null, listed: readonly string[] = []): string {
  const text = typed.normalize('NFKC').replace(/\s/g, '')
  const found = verb && !text.includes('+') && formOfPhrase(text, verb)
  const form = normalizeForm(found && IS_SPELLED_RIGHT.test(found) ? found : typed)
  if (listed.includes(form) || goesOnAsAForm(formParts(form).ending)) return form
  throw notAForm(typed)
}

function formOfPhrase(phrase: string, verb: string): string | undefined {
  for (const [, inflection] of OPENINGS) {
    const isStem = ['causative', 'passive', 'potential'].includes(inflection)
    const stemOf = (word: string) => conjugate(word, inflection).slice(0, isStem ? -1 : undefined)
    const start = phrase.lastIndexOf(stemOf(verb))
    if (start < 0) continue
    const adverb = start > 0 ? `${phrase.slice(0, start)}+` : ''
    const form = adverb + stemOf('する') + phrase.slice(start + stemOf(verb).length)
    if (isForm(form) && phraseOf(verb, form) === phrase) return form
  }
  return undefined
}
