import { conjugate, type Inflection } from '../../text/conjugation'
import type { Token } from '../../text/tokens'

/** A predicate in the inflection of the word it replaces. It also takes the place of `consumed` later tokens. */
export interface Inflected {
  text: string
  consumed: number
}

/** Words that follow the stem of the past, voiced or not as the verb requires: 書い-た, 読ん-だ. */
const AFTER_PAST_STEM = /^([ただ]り?|[てで]る?|[とど][くる]|[ちじ]ゃう?|[ちじ]まう|たって)$/
const VOICED: Record<string, string> = { た: 'だ', て: 'で', と: 'ど', ち: 'じ' }
const UNVOICED = Object.fromEntries(Object.entries(VOICED).map(([plain, voiced]) => [voiced, plain]))

/** Puts `phrase` in the inflection that `word` has before `following`. Undefined where it has none such. */
export function inflectLike(phrase: string, word: Token, following: Token[]): Inflected | undefined {
  const [next] = following
  if (word.pos !== '動詞') return negatedLike(phrase, word, next)
  const inflection = inflectionOf(word, next)
  if (!inflection) return undefined
  if (/[いだ]$/.test(phrase)) return inflectAdjective(phrase, inflection, following)
  if (inflection === 'past') {
    const past = conjugate(phrase, 'past')
    const unvoiced = UNVOICED[next!.normal[0]!] ?? next!.normal[0]!
    const first = past.endsWith('だ') ? VOICED[unvoiced]! : unvoiced
    return { text: past.slice(0, -1) + first + next!.normal.slice(1), consumed: 1 }
  }
  if (inflection === 'volitional') return { text: conjugate(phrase, inflection), consumed: 1 }
  if (inflection === 'negativeStem') return { text: negativeStem(phrase), consumed: 0 }
  // 検討をすべき → 検討すべき
  if (word.normal === 'す' && phrase.endsWith('する')) return { text: phrase.slice(0, -1), consumed: 0 }

  const isSuspended = inflection === 'continuative' && next?.pos !== '動詞' && next?.pos !== '助動詞'
  const verb = isSuspended || inflection === 'classicalNegativeStem' ? withOru(phrase) : phrase
  return { text: conjugate(verb, inflection), consumed: 0 }
}

function inflectionOf(
  { conjugationForm: form, conjugationType }: Token,
  next?: Token,
): Inflection | undefined {
  const isStem = /^(未然|連用)/.test(form)
  const after = next && next.pos !== '名詞' ? next.lemma : ''
  if (isStem && AFTER_PAST_STEM.test(after)) return 'past'
  if (isStem && /^よ?う$/.test(after)) return 'volitional'
  if (isStem && after === 'ない') return 'negativeStem'
  if (isStem && /^(ぬ|ん|ず|ざる)$/.test(after)) return 'classicalNegativeStem'
  if (isStem && after === 'ます') return 'politeStem'
  // The two stems of 受ける are spelt alike, and the tokenizer confuses them.
  if (form === '連用形' || (form === '未然形' && conjugationType === '一段')) return 'continuative'
  if (form === '仮定形') return 'conditionalStem'
  if (form.endsWith('基本形')) return 'dictionary'
  return form.startsWith('命令') ? 'imperative' : undefined
}

/** している has no bare stem and no ず: 検討しており, 検討しておらず. */
const withOru = (verb: string) => verb.replace(/(?<=[てで])いる$/, 'おる')

/** ある has no negative stem: したことがない. */
const negativeStem = (verb: string) =>
  /[がはもて]ある$/.test(verb) ? verb.slice(0, -2) : conjugate(verb, 'negativeStem')

/** 変化がなかった → 変化しなかった: ない stays, in its own inflection. */
function negatedLike(phrase: string, nai: Token, next?: Token): Inflected | undefined {
  if (/[いだ]$/.test(phrase) || /^(なし|無し|なき|無き)$/.test(nai.normal)) return undefined
  if (nai.normal.endsWith('く') && !/^(て|なる|ちゃ)$/.test(next?.lemma ?? '') && !phrase.endsWith('ある')) {
    return { text: `${conjugate(withOru(phrase), 'classicalNegativeStem')}ず`, consumed: 0 }
  }
  return { text: negativeStem(phrase) + nai.normal.replace('無', 'な'), consumed: 0 }
}

/** Forms that end in an adjective or だ: しなければならない, したい, すべきだ. */
function inflectAdjective(phrase: string, inflection: Inflection, following: Token[]): Inflected | undefined {
  const stem = phrase.slice(0, -1)
  const isCopula = phrase.endsWith('だ')
  const [next = '', afterNext] = following.map((token) => token.normal)
  if (inflection === 'dictionary') return { text: phrase, consumed: 0 }
  if (inflection === 'conditionalStem') return { text: stem + (isCopula ? 'であれ' : 'けれ'), consumed: 0 }
  if (inflection === 'continuative' && /^[、，,]/.test(next)) {
    return { text: isCopula ? `${stem}であり` : `${stem}く`.replace(/ならなく$/, 'ならず'), consumed: 0 }
  }
  if (inflection === 'past' && /^[ただ]/.test(next)) {
    return { text: `${stem}${isCopula ? 'だった' : 'かった'}${next.slice(1)}`, consumed: 1 }
  }
  const isPast = next === 'まし' && afterNext === 'た'
  if (inflection !== 'politeStem' || (next !== 'ます' && !isPast)) return undefined
  const consumed = isPast ? 2 : 1
  if (phrase.endsWith('ならない'))
    return { text: `${phrase.slice(0, -3)}りません${isPast ? 'でした' : ''}`, consumed }
  if (isCopula) return { text: stem + (isPast ? 'でした' : 'です'), consumed }
  return { text: isPast ? `${stem}かったです` : `${phrase}です`, consumed }
}
