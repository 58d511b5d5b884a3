import type { Token } from '../../text/tokens'
import type { Construction } from './constructions'
import type { Grammar } from './grammar'
import { isTimeOrAmount, textOf } from './phrases'

/** One way to treat the words before the noun in its phrase. */
export interface Compound {
  /** The words that become an argument: 業務 in 業務を変革する. */
  argument: Token[]
  /** The words that stay on the verb: 意思 in 意思決定する, 修復・ in 修復・修正する. */
  bound: Token[]
  /** Another way looked likelier. */
  isSecondChoice?: true
}

const NO_COMPOUND: Compound = { argument: [], bound: [] }
/** A noun of time that is an object this often may be the first half of a compound: 事実認識. */
const OBJECT_SHARE = 0.2

const isHonorific = ({ normal }: Token) => /^[おご御]$/.test(normal)
export const isListMark = ({ normal }: Token) => /^[・･/]$/.test(normal)

/** 毎日 in 毎日練習をする. */
export const standsApart = (word: Token, grammar: Grammar) =>
  isTimeOrAmount(word) &&
  word.pos1 !== '数' &&
  !grammar.is('bound', word.normal) &&
  (/^(接尾|非自立)$/.test(word.pos1) || grammar.nounShare(word.normal, 'を') < OBJECT_SHARE)

/** A word that says how, and is no argument: 再, 一括, 同時. */
function saysHow(word: Token, verb: string, grammar: Grammar): boolean {
  const { normal, pos, pos1 } = word
  if (pos === '接頭詞' || grammar.is('bound', normal)) return true
  const beginsVerbs = pos1 !== '接尾' && grammar.count(normal, '+') > 2 + grammar.count(normal, 'を')
  // 値上げ begins verbs too, but is what one applies for in 値上げ申請.
  return beginsVerbs && grammar.count(verb, `${normal}を`) <= grammar.count(verb, `${normal}+`)
}

/** The ways to treat a compound, the likeliest first. Empty where it can neither stay whole nor split. */
export function compoundsOf(construction: Construction, grammar: Grammar): Compound[] {
  const { lead, verb, phrases, nounPhrase } = construction
  // 九州（山口を含む）進出
  if (phrases[nounPhrase]!.followsAside) return []
  const hasHonorific = lead.length > 0 && isHonorific(lead.at(-1)!)
  const words = hasHonorific ? lead.slice(0, -1) : lead
  const last = words.at(-1)
  // 文化的影響, 圧倒的勝利
  if (last?.normal.endsWith('的')) return []
  if (!last || standsApart(last, grammar)) return [NO_COMPOUND]
  if (hasHonorific || /^[非未無不]$/.test(last.normal) || last.pos === '助動詞') return []

  const own = words.slice(
    words.findLastIndex((word) => /^(副詞可能|非自立)$/.test(word.pos1) && standsApart(word, grammar)) + 1,
  )
  const canBind = verb.endsWith('する')
  let cut = own.length
  while (cut >= 2 && isListMark(own[cut - 1]!) && own[cut - 2]!.pos1 === 'サ変接続') cut -= 2

  while (cut > 0 && saysHow(own[cut - 1]!, verb, grammar)) cut--

  if (cut > 0 && isListMark(own[cut - 1]!)) return []

  const whole = { argument: [], bound: own }
  const split = { argument: own.slice(0, cut), bound: own.slice(cut) }

  if (!canBind) return split.bound.length === 0 ? [split] : []
  const or = (other: Compound): Compound => ({ ...other, isSecondChoice: true })
  if (cut < own.length) {
    // Only the corpus says that 支配 in 支配強化 tells how, and it may be the object after all.
    const mayBeObject = last.pos === '名詞' && !isListMark(last) && !grammar.is('bound', last.normal)
    return [cut === 0 ? whole : split, ...(mayBeObject ? [or({ argument: own, bound: [] })] : [])]
  }
  return staysWhole(construction, own, grammar) ? [whole, or(split)] : [split, or(whole)]
}

/** 意思決定する, but 業務を変革する: as the corpus has it, or else as the verb's frame suggests. */
function staysWhole(
  { verb, phrases, nounPhrase, candidate }: Construction,
  words: Token[],
  grammar: Grammar,
): boolean {
  const first = words.at(-1)!.normal
  const { whole, split, linked } = compoundCounts(verb, words, grammar)

  // 軍事支援を受ける: the first half is seldom the doer.
  if (/^(受ける|得る)$/.test(candidate.v) && split === 0) return true
  if (grammar.is('things', candidate.n)) return true
  // 全線開業を果たす: the achiever is the subject, and the compound names the feat.
  if (/^(果たす|遂げる)$/.test(candidate.v) && grammar.frameOf(verb).standsAlone && split === 0) return true
  // タスクの状態管理: a modifier more often belongs to the first half, which must then stay a noun.
  const isModified = phrases[nounPhrase - 1]?.marker === 'の' || textOf(words).length > 4 || words.length > 1

  if (whole + split > 0) return whole > (isModified ? 3 : 1.5) * split
  // In 解体修理 and ユニットテスト the first half says what kind.
  const isUsualFirstHalf = grammar.count(first, '-') > 2 * grammar.count(first, 'を')
  const isLoanword = /[ァ-ー]$/.test(first) && /^[ァ-ー]/.test(verb)
  const saysKind = isLoanword || (linked === 0 && (isUsualFirstHalf || grammar.isAction(first)))
  const { target, standsAlone } = grammar.frameOf(verb)
  return saysKind || (target !== 'を' && !(standsAlone && (candidate.c === 'が' || candidate.v === 'なる')))
}

/** How often the corpus has the last of these words joined to the verb, as its argument, and linked to its noun by の. */
export function compoundCounts(verb: string, words: Token[], grammar: Grammar) {
  const count = (link: string) => grammar.count(verb, words.at(-1)!.normal + link)
  return { whole: count('+'), split: count('を') + count('が') + count('に'), linked: count('の') }
}
