// Which paraphrases share a card. No model has a say in it, so a card gives no verdict away.
import { compareText } from '../../collections'
import type { ParaphraseItem } from '../items'

/** One for each digit key. */
export const CARD_SIZE = 9

/** The forms that light verbs most often stand for, whatever the pattern. */
const COMMON_FORMS =
  'する される させる しようとする してもらう している できる させようとする しはじめる しつづける されている'.split(
    ' ',
  )

const rankOf = (form: string) =>
  COMMON_FORMS.includes(form) ? COMMON_FORMS.indexOf(form) : COMMON_FORMS.length

export const commonestFirst = (a: string, b: string) => rankOf(a) - rankOf(b) || compareText(a, b)

/** The card that holds `member`, when `all` is dealt out in order; or `member` alone. */
export function cardWith<Member>(all: readonly Member[], member: Member): Member[] {
  const place = all.indexOf(member)
  const start = place - (place % CARD_SIZE)
  return place < 0 ? [member] : all.slice(start, start + CARD_SIZE)
}

/** 旅をする → 旅する. `verb` is the noun's. */
export const onlyDropsParticle = ({ n, c, v, form }: ParaphraseItem, verb: string | null | undefined) =>
  c === 'を' && v === 'する' && form === 'する' && verb === `${n}する`
