// What a text says, as the words that carry its meaning.
import type { Tag } from '../../text/dictionary'
import type { Tokenizer } from '../../text/tokenizer'
import type { TokenIds } from '../../text/tokens'
import { isJapanese } from '../metric-words'

/** Outside Japanese there is no tagger, so a word is `untagged`. */
export type Role = 'noun' | 'verb' | 'modifier' | 'affix' | 'number' | 'untagged'

export interface ContentWord {
  /** Its dictionary form in lower case. A number is in digits. */
  text: string
  role: Role
  /** The particle that follows it. */
  particle?: string
}

export interface Content {
  words: ContentWord[]
  isNegated: boolean
}

const NUMERAL = /\d+(?:,\d{3})*(?:\.\d+)?|[〇一二三四五六七八九十百千万億兆]/g
const KANJI_DIGITS = '〇一二三四五六七八九'
const POWERS: Record<string, number> = { 十: 1, 百: 2, 千: 3, 万: 4, 億: 8, 兆: 12 }

/** 二十五万, 25万 and 250,000 are all 250000. A word that is no numeral, such as 数, stays as it is. */
function inDigits(written: string): string {
  if (written.replace(NUMERAL, '') !== '') return written
  let [total, belowMyriad, digits] = [0, 0, '']
  for (const part of written.match(NUMERAL) ?? []) {
    const power = POWERS[part]
    if (power === undefined) {
      digits += KANJI_DIGITS.includes(part) ? KANJI_DIGITS.indexOf(part) : part.replaceAll(',', '')
      continue
    }
    if (power < 4) belowMyriad += Number(digits || 1) * 10 ** power
    else [total, belowMyriad] = [total + (belowMyriad + Number(digits) || 1) * 10 ** power, 0]
    digits = ''
  }
  const value = total + belowMyriad + Number(digits)
  return Number.isFinite(value) ? String(value) : written
}

const EMPTY_WORDS = new Set(
  'する ある いる なる 居る 有る 在る おる できる 出来る いう 行う 行なう ござる ない 無い お ご 御 さん たち 達 ら 等 的 さ こと もの'.split(
    ' ',
  ),
)
/** By part of speech. */
const NEGATIONS: Partial<Record<string, string[]>> = {
  助動詞: ['ない', '無い', 'ぬ', 'ん', 'まい'],
  形容詞: ['ない', '無い'],
  接頭詞: ['不', '非', '未', '無'],
}
/** Set phrases that are negative only in form: "must", "may", "only", and questions that suggest. */
const NOT_DENIALS =
  /(?:なければ|なくては|なくちゃ|なきゃ|ないと|ねば)(?:なら|なり|いけ)(?:ない|なかっ|ませ|ぬ)|かも[し知]れ(?:ない|ませ)|ざるを[得え](?:ない|なかっ|ませ|ず)|(?:違い|ちがい|すぎ|過ぎ|ほかなら|他なら)(?:ない|なかっ|ありませ|ませ)|しか[^、。]{0,8}?(?:ない|なかっ|ませ)|(?:だけ|ばかり)で[は]?なく|のみならず|[かか]わらず|関わらず|(?:ない|ません)(?:です|でしょう|だろう)?か(?![らも])/g

function roleOf({ pos, pos1 }: Tag): Role | undefined {
  if (pos === '動詞') return pos1 === '自立' ? 'verb' : undefined
  if (pos === '形容詞') return pos1 === '自立' ? 'modifier' : undefined
  if (pos === '副詞' || pos === '連体詞' || pos === '感動詞') return 'modifier'
  if (pos === '接頭詞' || pos1 === 'アルファベット') return 'affix'
  if (pos !== '名詞' || pos1 === '特殊') return undefined
  if (pos1 === '数') return 'number'
  if (pos1 === '形容動詞語幹' || pos1 === '副詞可能') return 'modifier'
  return pos1 === '接尾' || pos1 === '非自立' || pos1 === '代名詞' ? 'affix' : 'noun'
}

const MOST_PARTS = 4

/** The words that IPADIC cuts up and that should be kept whole, and every beginning of one. */
export interface Compounds {
  whole: { has: (text: string) => boolean }
  beginnings: ReadonlySet<string>
}

/** The longest known compound that starts at this token, with where it ends. */
function compoundAt(tokens: TokenIds, first: number, { whole, beginnings }: Compounds) {
  let found: { text: string; end: number } | undefined
  for (let last = first + 1; last < Math.min(tokens.count, first + MOST_PARTS); last++) {
    const beginning = tokens.normal(first, last)
    if (!beginnings.has(beginning)) break
    const text = beginning + tokens.lemma(last)
    if (whole.has(text)) found = { text, end: last + 1 }
  }
  return found
}

function isNegated(text: string, tokens: TokenIds): boolean {
  let [negations, setPhrases] = [0, undefined as Uint8Array | undefined]
  for (let index = 0; index < tokens.count; index++) {
    const { pos } = tokens.dictionary.tag(tokens.entries[index]!)
    if (!NEGATIONS[pos]?.includes(tokens.lemma(index))) continue
    if (!setPhrases) {
      setPhrases = new Uint8Array(text.length)
      // A phrase that is matched up to ませ takes in the ん after it.
      for (const { 0: phrase, index: at } of text.matchAll(NOT_DENIALS))
        setPhrases.fill(1, at, at + phrase.length + 1)
    }
    if (!setPhrases[tokens.characters.unitOffset(tokens.bounds[index]!)]) negations++
  }
  return negations % 2 === 1
}

function japaneseContent(text: string, tokenizer: Tokenizer, compounds?: Compounds): Content {
  const tokens = tokenizer.scan(text)
  const tagAt = (index: number) => tokens.dictionary.tag(tokens.entries[index]!)
  const isNumeral = (index: number) => index < tokens.count && tagAt(index).pos1 === '数'
  const words: ContentWord[] = []
  for (let index = 0, end = 1; index < tokens.count; index = end++) {
    let role = roleOf(tagAt(index))
    if (!role) continue
    const compound = compounds && compoundAt(tokens, index, compounds)
    let word = compound?.text ?? tokens.lemma(index)
    if (compound) {
      end = compound.end
      role = tagAt(end - 1).pos === '動詞' ? 'verb' : 'noun'
    } else if (role === 'number') {
      while (isNumeral(end) || (isNumeral(end + 1) && /^[.,]$/.test(tokens.normal(end)))) end++
      word = inDigits(tokens.normal(index, end))
    }
    // IPADIC takes a sign that it does not know for a noun.
    if (EMPTY_WORDS.has(word) || !/[\p{L}\p{N}]/u.test(word)) continue
    const hasParticle = end < tokens.count && tagAt(end).pos === '助詞'
    words.push({ text: word, role, particle: hasParticle ? tokens.lemma(end) : undefined })
  }
  return { words, isNegated: isNegated(text, tokens) }
}

/** Scripts written without spaces are taken a character at a time. */
const UNTAGGED_WORD =
  /\d+(?:[.,]\d+)*|[\p{sc=Han}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]\p{M}*|[\p{L}\p{M}]+(?:['’]t\b)?/gu
const EMPTY_ENGLISH =
  /^(?:an?|the|of|to|in|on|at|by|for|with|and|that|this|there|it|s|is|are|was|were|be|been|being|do|does|did|has|have|had)$/
const ENGLISH_NEGATION = /^(?:not|no|never|none|nobody|nothing|cannot|without|.+n['’]t)$/

function untaggedContent(text: string): Content {
  const found = text.match(UNTAGGED_WORD) ?? []
  const affirmed = found.filter((word) => !ENGLISH_NEGATION.test(word))
  const words = affirmed
    .filter((word) => !EMPTY_ENGLISH.test(word))
    .map((word): ContentWord =>
      /^\d/.test(word) ? { text: inDigits(word), role: 'number' } : { text: word, role: 'untagged' },
    )
  return { words, isNegated: (found.length - affirmed.length) % 2 === 1 }
}

export const plainSpelling = (text: string) => text.normalize('NFKC').toLowerCase()

/** `text` is in its plain spelling. */
export const contentOf = (text: string, tokenizer: Tokenizer, compounds?: Compounds): Content =>
  isJapanese(text) ? japaneseContent(text, tokenizer, compounds) : untaggedContent(text)
