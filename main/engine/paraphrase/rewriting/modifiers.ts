import type { Token } from '../../text/tokens'
import { type Adverb, adverbBefore } from './adjectives'
import { listedActionBefore, obstacleBefore } from './boundary'
import type { Compound } from './compounds'
import type { Construction } from './constructions'
import type { Edit } from './edits'
import type { Grammar } from './grammar'
import { adverbialParticle, ADVERBIALS, type Link, linkBefore, type Role, ROLES } from './links'
import { isObstacle, type Obstacle } from './obstacles'
import {
  actorOf,
  endsSentence,
  hasComma,
  isAdjectival,
  isAttributive,
  isCircumstance,
  isPredicate,
  lastWord,
  type Phrase,
  replacing,
  textOf,
} from './phrases'

/** A phrase that modified the noun and must become an argument of the verb. */
export interface Complement {
  phrase: Phrase
  role: Role
  /** The words that tie it to the noun. The first half of a compound has none. */
  link: Token[]
}

export interface Modifiers {
  /** Adjectives made adverbs, and links that change in the same way for every verb. */
  edits: Edit[]
  /** The adjectives that were made adverbs, with what they became. */
  adverbs: { adjective: string; adverb: string }[]
  /** The links that have an adverbial counterpart, and `amount` for the の of 三回の. */
  adverbials: string[]
  /** Nearest first. */
  complements: Complement[]
  /** The index of the noun phrase's first phrase, as far as it was read. */
  first: number
}

/** These tell what an argument is about: 税に関する情報提供. */
const TOPIC_LINK = /^(に関する|にかんする|をめぐる|を巡る)$/

/** Reads the noun's modifiers from right to left: any adjectives, then at most one linked phrase. */
class ModifierReader {
  readonly found: Modifiers

  constructor(
    private readonly construction: Construction,
    private readonly grammar: Grammar,
  ) {
    this.found = { edits: [], adverbs: [], adverbials: [], complements: [], first: construction.nounPhrase }
  }

  private get before(): Phrase | undefined {
    const phrase = this.construction.phrases[this.found.first - 1]
    return phrase && !endsSentence(phrase) ? phrase : undefined
  }

  private get link(): Link | undefined {
    return this.before && linkBefore(this.construction.phrases, this.found.first)
  }

  read({ argument, bound }: Compound): Obstacle | undefined {
    const { phrases, nounPhrase, lead } = this.construction
    if (argument.length > 0) {
      const phrase = { ...phrases[nounPhrase]!, words: argument, particles: [], marker: 'の', closing: '' }
      if (!canBeArgument(phrase, this.grammar)) return 'compound'
      this.found.complements.push({ phrase, role: 'genitive', link: [] })
      return this.readBeforeArgument(phrase)
    }
    // The tokenizer takes the 分の of 30分の遅れ for that of a fraction.
    if (lead.at(-1)?.normal === '分の') return this.takeAmount(replacing(lead.slice(-1), '分'), nounPhrase)
    // 毎日 in 毎日練習を stands by itself, unless a modifier makes the two a compound.
    const apart = lead.slice(0, lead.length - bound.length).findLast(({ pos }) => pos === '名詞')
    if (apart)
      return apart.pos1 !== '非自立' && this.before && modifiesNoun(this.before) ? 'compound' : undefined
    while (this.before && !phrases[this.found.first]!.opens) {
      const adverb = adverbBefore(this.construction, this.found.first, this.grammar)
      if (isObstacle(adverb)) return adverb
      if (!adverb) return this.readLinkedPhrase()
      this.takeAdverb(adverb)
      if (!adverb.isOpen) break
    }
    return undefined
  }

  private takeAdverb({ edit, first, adjective, adverb }: Adverb): void {
    this.found.edits.push(edit)
    this.found.adverbs.push({ adjective, adverb })
    this.found.first = first
  }

  private readLinkedPhrase(): Obstacle | undefined {
    const { construction, found, grammar } = this
    const { link } = this
    if (!link) return this.takeContent() ? undefined : obstacleBefore(construction, found.first, grammar)
    if (link.text === 'の' && isMeasure(link.phrase, construction.candidate.n, grammar))
      return this.takeAmount(replacing(link.words, ''), link.index)
    const particle = link.phrase.marker === 'の' && adverbialParticle(link.phrase)
    if (particle) return this.takeAdverbial(replacing(link.words, particle), `の to ${particle}`, link.index)
    return this.takeLink(link) ?? (link.text === 'の' ? this.readBeforeArgument(link.phrase) : undefined)
  }

  /** A clause that is the noun's content becomes the verb's: 辞める決意をする → 辞めると決意する. */
  private takeContent(): boolean {
    const { before, construction, grammar, found } = this
    const verb = before && isAttributive(before) && before.closing === '' && lastWord(before)
    const { n, v } = construction.candidate
    if (!verb || verb.pos !== '動詞' || !grammar.is('doing', v) || construction.isPassive) return false
    const text = grammar.is('resolving', n) ? 'と' : grammar.is('helping', n) ? 'のを' : undefined
    if (text)
      this.takeAdverbial({ start: verb.end, end: verb.end, text }, `clause to ${text}`, found.first - 1)
    return text !== undefined
  }

  private takeAdverbial(edit: Edit, name: string, first: number): undefined {
    this.found.edits.push(edit)
    this.found.adverbials.push(name)
    this.found.first = first
  }

  private takeAmount(edit: Edit, first: number): Obstacle | undefined {
    this.takeAdverbial(edit, 'amount', first)
    return this.before && modifiesNoun(this.before) ? 'genitive' : undefined
  }

  private takeLink({ text, words, phrase, index }: Link): Obstacle | undefined {
    const { found } = this
    if (ADVERBIALS.has(text)) return this.takeAdverbial(replacing(words, ADVERBIALS.get(text)!), text, index)
    found.first = index
    let role = ROLES.get(text)!
    const isClause = isPredicate(phrase) || /^(か|な|よ|ね)./.test(phrase.marker.slice(0, 1 - text.length))
    if (role === 'partner' && isClause) role = 'quotation'
    const isQuoted = role === 'quotation' && textOf(phrase.words).endsWith('」')
    if (role !== 'genitive' && !isQuoted && isClause !== (role === 'quotation')) return 'clause'
    if (role === 'genitive' && !canBeArgument(phrase, this.grammar)) return 'genitive'
    found.complements.push({ phrase, role, link: words })
    return undefined
  }

  /** What stands before an argument usually modifies it, but a manner, a doer or a goal reaches over it. */
  private readBeforeArgument(argument: Phrase): Obstacle | undefined {
    const { construction, found, grammar } = this
    const isCompound = found.first === construction.nounPhrase
    let owner = argument
    for (let link = this.link; link?.text === 'の'; link = this.link) {
      if (this.takeManner(isCompound && owner === argument)) return undefined
      found.first = link.index
      owner = link.phrase
    }
    if (this.before) this.takeManner(isCompound && owner === argument)
    const { before, link } = this
    if (!before) return undefined
    const ownerIsAction = grammar.isAction(lastWord(owner)?.normal ?? '')
    const listed = listedActionBefore(construction.phrases, found.first, grammar)
    // In 更新と、パッチの提供, 更新 is listed with the action 提供 and not with the thing パッチ.
    const isListedWithNoun = listed === 'next' && hasComma(before) && before.marker !== '' && !ownerIsAction
    // In 整理や写真撮影, the whole compound is listed.
    const isListedWithCompound =
      listed === 'next' && isCompound && owner === argument && /^[やと]$/.test(before.marker)
    if (listed === 'parallel' || isListedWithNoun || isListedWithCompound) return 'coordination'
    // In 環境への影響の調査, 影響 has its own arguments, and a title keeps its words.
    if (!link || ownerIsAction || /[」』]/.test(textOf(owner.words))) return undefined
    return this.reachesAction(link, isCompound) ? this.takeLink(link) : undefined
  }

  /** Whether a link before an argument belongs to the action: 市による橋の点検, 開業に向けた環境整備. */
  private reachesAction({ text }: Link, isCompound: boolean): boolean {
    const { verb } = this.construction
    const { second } = this.grammar.frameOf(verb)
    const role = ROLES.get(text)
    if (role === 'target') return second !== undefined || this.grammar.takes(verb, 'に')
    if (role === 'partner') return second === 'partner'
    return (
      /^(による|からの|での)$/.test(text) || (isCompound && /[たる]$/.test(text) && !TOPIC_LINK.test(text))
    )
  }

  /** 早急な原因の究明 → 早急に原因を究明する. Directly before a compound, any adverb that the verb is seen with. */
  private takeManner(isBeforeCompound: boolean): boolean {
    const { construction, grammar } = this
    const adverb = adverbBefore(construction, this.found.first, grammar)
    if (!adverb || isObstacle(adverb)) return false
    const isSeen = adverb.adjective.endsWith('的な') || grammar.count(construction.verb, adverb.adverb) > 0
    const isManner = grammar.is('manner', adverb.adjective) || (isBeforeCompound && isSeen)
    // In 製品の急速な需要減少, an adverb would part 製品の from its noun.
    const before = construction.phrases[adverb.first - 1]
    const parts =
      before && (/(?<!へ|から|と)の$/.test(before.marker) || isAttributive(before)) && !hasComma(before)
    if (!isManner || parts) return false
    this.takeAdverb(adverb)
    return true
  }
}

export function readModifiers(
  construction: Construction,
  compound: Compound,
  grammar: Grammar,
): Modifiers | Obstacle {
  const reader = new ModifierReader(construction, grammar)
  return reader.read(compound) ?? reader.found
}

export const modifiesNoun = (phrase: Phrase) =>
  /(の|[うるた])$/.test(phrase.marker) || isAttributive(phrase) || lastWord(phrase)?.pos === '連体詞'

/** How often or how long, or with a noun of change how much, which needs no particle: 三回の派遣, 5％の増加. */
function isMeasure({ words, marker }: Phrase, noun: string, grammar: Grammar): boolean {
  const text = textOf(words)
  if (marker !== 'の' || !words.some(({ pos1 }) => pos1 === '数') || /^第|目$/.test(text)) return false
  if (/(回|度|[分時日週月年]間半?)(以上|程度|ほど|余り)?$/.test(text)) return true
  return (
    grammar.is('measured', noun) && /[\d%％割倍円人名件台分秒日]$|(ポイント|ドル|トン|時間半)$/.test(text)
  )
}

/** いくつか, 20km, 5％ */
const QUANTITY = /^(いく|幾)[つら]|\d[A-Za-z]{1,2}$|[%％]$/

/** False for a の-phrase that says when, how much or what kind: 昨年の, 三回の, 最大の. */
function canBeArgument(phrase: Phrase, grammar: Grammar): boolean {
  const words = phrase.words.filter((word) => word.normal !== '等')
  const word = lastWord({ ...phrase, words })
  // 動くかどうかの確認
  if (phrase.marker === 'かの') return !QUANTITY.test(textOf(words))
  if (!word || hasComma(phrase) || !/^(など)?の$/.test(phrase.marker) || QUANTITY.test(textOf(words)))
    return false
  if (actorOf(phrase, grammar)) return word.pos2 !== '助数詞' || word.normal === '世'
  // 点検などの作業 gives examples of the noun.
  const givesExamples = words.length < phrase.words.length || phrase.marker !== 'の'
  if (givesExamples && grammar.isAction(word.normal)) return false
  if (grammar.is('objects', word.normal) && word.pos1 !== '接尾') return true
  // A sum can be given, and Python 3.2 is a name.
  if (/^(円|ドル|ユーロ|フラン)$/.test(word.normal)) return true
  if (word.pos1 === '数') return /^[A-Za-z]/.test(words[0]!.normal)
  return (
    !isAdjectival(word) &&
    !isCircumstance(word) &&
    word.pos1 !== '代名詞' &&
    !grammar.isToken('not-an-argument', word)
  )
}
