import type { TokenIds } from './tokens'
import { Ending, isCase, isNoun, isVerb, Word, type WordClasses } from './word-classes'

export const NONE = -1

export const enum Kind {
  Noun,
  Verb,
  Adjective,
  /** A noun with だ or です. */
  Copula,
  Other,
}

/** Bits for the punctuation in a bunsetsu. */
export const enum Mark {
  Comma = 1,
  Stop = 2,
  Open = 4,
  Close = 8,
  /** With Open or Close: round brackets, which hold an aside. */
  Aside = 16,
}

const MARKS = new Uint8Array(0x10000)
for (const [characters, mark] of [
  ['、，,;；', Mark.Comma],
  ['。．.!?！？', Mark.Stop],
  ['「『“〈《【〔[［{｛', Mark.Open],
  ['」』”〉》】〕]］}｝', Mark.Close],
  ['(（', Mark.Open | Mark.Aside],
  [')）', Mark.Close | Mark.Aside],
] as const) {
  for (const character of characters) MARKS[character.charCodeAt(0)] = mark
}

/** One bunsetsu in the fast view: a content word with its function words. Positions are token indexes. */
export class Chunk {
  start = 0
  end = 0
  kind = Kind.Other
  /** The last word of a compound noun, or the verb. After `影響（…）` it lies before `start`. */
  content = NONE
  /** The first word of the compound noun, or the noun of noun + する. */
  contentStart = NONE
  word = Word.Punctuation
  /** Of the last word that is not punctuation. */
  ending = Ending.BareNoun
  /** The case particle that marks the noun, if any. */
  particle = NONE
  particleCase = Ending.BareNoun
  marks = 0
  /** How many brackets are open at the content word, and at the last word. */
  depth = 0
  endDepth = 0
  /** The bunsetsu it depends on. The fast view finds it only where there is a case particle. */
  head = NONE
  /** A bit for each case that depends on it. */
  filledCases = 0
  /** The token of the noun that depends on it with を. */
  object = NONE

  reset(start: number, depth: number): void {
    this.start = start
    this.kind = Kind.Other
    this.content = this.contentStart = this.particle = this.head = this.object = NONE
    this.word = Word.Punctuation
    this.ending = this.particleCase = Ending.BareNoun
    this.marks = this.filledCases = 0
    this.depth = this.endDepth = depth
  }
}

/** Groups tokens into bunsetsu. Only the first `count` chunks are in use; all are reused for the next text. */
export class Chunker {
  readonly chunks: Chunk[] = []
  count = 0
  private current = new Chunk()
  /** The last word that was not punctuation. */
  private previous = Word.Punctuation
  /** For each open bracket, the index of the noun's chunk that it interrupts as an aside, or NONE. */
  private readonly brackets: number[] = []

  constructor(private readonly classes: WordClasses) {}

  split(tokens: TokenIds): void {
    this.count = 0
    if (this.brackets.length > 0) this.brackets.length = 0
    if (tokens.count === 0) return
    this.begin(0)
    for (let index = 0; index < tokens.count; index++) {
      const word = this.wordAt(tokens, index)
      if (word === Word.Punctuation) {
        this.addPunctuation(tokens, index)
        continue
      }
      const ending: Ending = this.classes.endings[tokens.entries[index]!]!
      if (word < Word.HelperVerb) this.addContent(tokens, index, word)
      else this.addFunctionWord(index, word, ending)
      this.current.ending =
        ending === Ending.To && this.current.particle !== index ? Ending.Quotative : ending
      this.current.endDepth = this.brackets.length
      this.previous = word
    }
    this.current.end = tokens.count
  }

  private begin(index: number): void {
    this.current.end = index
    if (this.count === this.chunks.length) this.chunks.push(new Chunk())
    this.current = this.chunks[this.count++]!
    this.current.reset(index, this.brackets.length)
    this.previous = Word.Punctuation
  }

  /** The word's class, mended where its neighbours show that the tag is wrong. */
  private wordAt(tokens: TokenIds, index: number): Word {
    const { words, endings } = this.classes
    const word: Word = words[tokens.entries[index]!]!
    // 2つ
    if (word === Word.Auxiliary && this.previous === Word.Number) return Word.Counter
    if (word < Word.Nominalizer || word > Word.HelperVerb) return word
    const { kind, ending, marks } = this.current
    const next = index + 1 < tokens.count ? tokens.entries[index + 1]! : NONE
    if (word === Word.Nominalizer) {
      // のだ, のです
      return next === NONE || words[next] === Word.Copula ? Word.Auxiliary : word
    }
    const isUnbroken = (marks & (Mark.Comma | Mark.Stop | Mark.Close)) === 0
    if (word === Word.HelperVerb || word === Word.SuruStandIn) {
      const isLinked = ending === Ending.Te || ending === Ending.Continuative
      if (isUnbroken && (kind === Kind.Copula || (kind === Kind.Verb && isLinked))) return Word.HelperVerb
      return word === Word.HelperVerb ? Word.Verb : word
    }
    if (word === Word.Verb && endings[tokens.entries[index]!] === Ending.Continuative && next !== NONE) {
      // 呼びかけを
      if (endings[next] === Ending.Wo || endings[next] === Ending.Ga || endings[next] === Ending.No)
        return Word.Noun
    }
    // お伝えする, 読んだりする
    const followsStem =
      (this.previous === Word.Verb && ending === Ending.Continuative) || ending === Ending.Parallel
    return word === Word.Suru && kind === Kind.Verb && followsStem && isUnbroken ? Word.HelperVerb : word
  }

  private addContent(tokens: TokenIds, index: number, word: Word): void {
    const { previous } = this
    const isOpen = (this.current.marks & (Mark.Comma | Mark.Stop)) === 0
    const followsNoun = isOpen && (isNoun(previous) || previous === Word.Prefix)
    const makesVerb =
      followsNoun &&
      (word === Word.Suru
        ? previous <= Word.Suffix
        : word === Word.SuruStandIn && (previous === Word.ActionNoun || previous === Word.ActionSuffix))
    const extendsNoun = followsNoun && (isNoun(word) || word === Word.Prefix || previous === Word.Prefix)
    // 高さ, 読み方
    const isSuffix = isOpen && word === Word.Suffix && previous < Word.Particle
    if (!makesVerb && !extendsNoun && !isSuffix && previous !== Word.Punctuation) this.begin(index)
    const chunk = this.current
    if (makesVerb) chunk.contentStart = this.stemStart(tokens, chunk)
    else if (chunk.content === NONE || isVerb(word)) chunk.contentStart = index
    chunk.content = index
    chunk.word = word
    chunk.depth = this.brackets.length
    chunk.kind = kindOf(word)
  }

  /** Where the noun of noun + する starts: 活性 + 化 and the halves of an unknown 減 + 封 are one noun. */
  private stemStart({ bounds }: TokenIds, { content, contentStart, word }: Chunk): number {
    if (content === contentStart) return content
    const isFragment = bounds[content + 1]! - bounds[content]! === 1
    return isFragment || word === Word.ActionSuffix ? content - 1 : content
  }

  private addFunctionWord(index: number, word: Word, ending: Ending): void {
    const chunk = this.current
    // Punctuation counts only at the end of a bunsetsu: 「…。」と
    chunk.marks &= ~(Mark.Comma | Mark.Stop)
    if (chunk.kind !== Kind.Noun) return
    if (isCase(ending)) {
      // へと and にまで keep their first case; までを takes its second.
      if (chunk.particle !== NONE && ending > Ending.Wo) return
      chunk.particle = index
      chunk.particleCase = ending
    } else if (word !== Word.Particle || (ending >= Ending.No && ending <= Ending.Attributive)) {
      // への, である and との are not arguments of a verb.
      chunk.particle = NONE
      chunk.particleCase = Ending.BareNoun
      if (word !== Word.Particle) chunk.kind = Kind.Copula
    }
  }

  private addPunctuation(tokens: TokenIds, index: number): void {
    const { bounds, entries, characters } = tokens
    const isBetweenDigits = index + 1 < tokens.count && this.previous === Word.Number
    for (let at = bounds[index]!; at < bounds[index + 1]!; at++) {
      const point = characters.codePoints[at]!
      const mark = point <= 0xffff ? MARKS[point]! : 0
      if (mark & Mark.Open) this.open(index, mark)
      else if (mark & Mark.Close) this.close(index)
      // 1,000 and 3.5
      else if (!isBetweenDigits || this.classes.words[entries[index + 1]!] !== Word.Number)
        this.current.marks |= mark
    }
  }

  private open(index: number, mark: number): void {
    const { kind, marks, start } = this.current
    const followsNoun = kind === Kind.Noun && isNoun(this.previous) && !(marks & (Mark.Comma | Mark.Stop))
    const isAside = followsNoun && (mark & Mark.Aside) !== 0
    this.brackets.push(isAside ? this.count - 1 : NONE)
    if (this.previous !== Word.Punctuation && index > start) this.begin(index)
    this.current.marks |= Mark.Open
  }

  /** What follows an aside carries on the noun before it: 影響（…）を. */
  private close(index: number): void {
    const interrupted = this.brackets.pop() ?? NONE
    this.current.marks |= Mark.Close
    if (interrupted === NONE) return
    const { content, contentStart, word } = this.chunks[interrupted]!
    if (index > this.current.start) this.begin(index)
    const chunk = this.current
    chunk.kind = Kind.Noun
    chunk.content = content
    chunk.contentStart = contentStart
    chunk.depth = chunk.endDepth = this.brackets.length
    this.previous = chunk.word = word
  }
}

function kindOf(word: Word): Kind {
  if (word <= Word.Prefix) return Kind.Noun
  if (isVerb(word)) return Kind.Verb
  return word === Word.Adjective ? Kind.Adjective : Kind.Other
}
