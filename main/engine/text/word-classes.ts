import type { Dictionary, Tag } from './dictionary'

/** What a word does in a bunsetsu. The order matters: ranges of it are tested. */
export const enum Word {
  Noun,
  ActionNoun,
  AdjectivalNoun,
  Name,
  Place,
  ActionSuffix,
  Suffix,
  Counter,
  Number,
  Pronoun,
  AdverbialNoun,
  /** こと, もの, ため */
  FormalNoun,
  /** の, ん */
  Nominalizer,
  Prefix,
  Verb,
  Suru,
  /** Stands in for する after an action noun: できる, いたす, くださる. */
  SuruStandIn,
  Adjective,
  Adverb,
  Adnominal,
  Conjunction,
  /** いる, しまう, はじめる */
  HelperVerb,
  Passive,
  Causative,
  Auxiliary,
  Copula,
  Particle,
  Punctuation,
}

export const isNoun = (word: Word) => word <= Word.Nominalizer
export const isVerb = (word: Word) => word >= Word.Verb && word <= Word.SuruStandIn

/** The case particles, in the order of the first endings. */
export const CASES = ['が', 'を', 'に', 'で', 'と', 'から', 'へ', 'より', 'まで'] as const
export type Case = (typeof CASES)[number]

/** How a word links to what follows when it ends a bunsetsu. */
export const enum Ending {
  Ga,
  Wo,
  Ni,
  De,
  To,
  Kara,
  He,
  Yori,
  Made,
  Wa,
  Mo,
  No,
  /** や, か, たり */
  Parallel,
  /** について, として */
  CompoundParticle,
  /** な, に対する, この */
  Attributive,
  /** The dictionary form, which ends a sentence or modifies a noun. */
  Plain,
  Continuative,
  Te,
  Conditional,
  /** が, けれど, ので, し */
  Conjunctive,
  Quotative,
  Adverbial,
  OtherParticle,
  BareNoun,
}

export const isCase = (ending: Ending) => ending <= Ending.Made

/** By the longest matching start of `pos-pos1-pos2`. */
const WORDS: Record<string, Word> = {
  名詞: Word.Noun,
  '名詞-サ変接続': Word.ActionNoun,
  '名詞-形容動詞語幹': Word.AdjectivalNoun,
  '名詞-固有名詞': Word.Name,
  '名詞-固有名詞-地域': Word.Place,
  '名詞-接尾': Word.Suffix,
  '名詞-接尾-サ変接続': Word.ActionSuffix,
  '名詞-接尾-助数詞': Word.Counter,
  '名詞-接尾-地域': Word.Place,
  '名詞-接尾-副詞可能': Word.AdverbialNoun,
  '名詞-接尾-形容動詞語幹': Word.AdjectivalNoun,
  '名詞-接尾-助動詞語幹': Word.Auxiliary,
  '名詞-数': Word.Number,
  '名詞-代名詞': Word.Pronoun,
  '名詞-副詞可能': Word.AdverbialNoun,
  '名詞-非自立': Word.FormalNoun,
  '名詞-非自立-助動詞語幹': Word.Auxiliary,
  '名詞-非自立-形容動詞語幹': Word.Auxiliary,
  '名詞-特殊': Word.Auxiliary,
  '名詞-動詞非自立的': Word.Auxiliary,
  接頭詞: Word.Prefix,
  動詞: Word.Verb,
  '動詞-非自立': Word.HelperVerb,
  '動詞-接尾': Word.Auxiliary,
  形容詞: Word.Auxiliary,
  '形容詞-自立': Word.Adjective,
  副詞: Word.Adverb,
  連体詞: Word.Adnominal,
  接続詞: Word.Conjunction,
  助動詞: Word.Auxiliary,
  助詞: Word.Particle,
  記号: Word.Punctuation,
  '記号-アルファベット': Word.Noun,
}

const ENDINGS: Record<string, Ending> = {
  名詞: Ending.BareNoun,
  連体詞: Ending.Attributive,
  助詞: Ending.OtherParticle,
  '助詞-格助詞-連語': Ending.CompoundParticle,
  '助詞-並立助詞': Ending.Parallel,
  '助詞-副助詞／並立助詞／終助詞': Ending.Parallel,
  '助詞-接続助詞': Ending.Conjunctive,
}

const byTag = <Value>(table: Record<string, Value>, { pos, pos1, pos2 }: Tag) =>
  table[`${pos}-${pos1}-${pos2}`] ?? table[`${pos}-${pos1}`] ?? table[pos]

function wordOf(tag: Tag, lemma = ''): Word {
  if (tag.conjugationType === 'サ変・スル') return Word.Suru
  if (/^特殊・(ダ|デス)$/.test(tag.conjugationType)) return Word.Copula
  if (tag.pos === '動詞' && tag.pos1 === '接尾' && lemma.endsWith('れる')) return Word.Passive
  if (tag.pos === '動詞' && tag.pos1 === '接尾' && /(せる|す|しめる)$/.test(lemma)) return Word.Causative
  if (tag.pos1 === '非自立' && /^[のん]$/.test(lemma) && tag.pos === '名詞') return Word.Nominalizer
  return byTag(WORDS, tag) ?? Word.Conjunction
}

function particleEnding({ pos1, pos2 }: Tag, surface: string): Ending | undefined {
  if (pos1 === '接続助詞')
    return { て: Ending.Te, で: Ending.Te, ば: Ending.Conditional, と: Ending.Conditional }[surface]
  if (pos2 === '連語') return /[うるたの]$/.test(surface) ? Ending.Attributive : undefined
  const index = CASES.indexOf(surface as Case)
  return index >= 0
    ? index
    : { は: Ending.Wa, も: Ending.Mo, の: Ending.No, でも: Ending.Mo, とも: Ending.To }[surface]
}

function endingOf(tag: Tag, surface = ''): Ending {
  const form = tag.conjugationForm
  if (form.startsWith('連用')) return surface === 'で' ? Ending.De : Ending.Continuative
  if (form.startsWith('仮定')) return Ending.Conditional
  if (form.startsWith('体言')) return Ending.Attributive
  if (form !== '') return Ending.Plain
  return (
    (tag.pos === '助詞' ? particleEnding(tag, surface) : undefined) ?? byTag(ENDINGS, tag) ?? Ending.Adverbial
  )
}

/** Verbs whose class their tag does not tell. */
const VERBS: [Word, string[]][] = [
  [
    Word.SuruStandIn,
    'できる 出来る いたす 致す なさる くださる 下さる いただく 頂く いただける 頂ける'.split(' '),
  ],
  [Word.HelperVerb, ['ある', 'おる']],
]

/** The class and the ending of every dictionary entry. */
export class WordClasses {
  readonly words: Uint8Array
  readonly endings: Uint8Array

  constructor(dictionary: Dictionary) {
    this.words = dictionary.tableByTag((tag) => wordOf(tag))
    this.endings = dictionary.tableByTag((tag) => endingOf(tag))
    const isLexical = ({ pos, pos1 }: Tag) =>
      pos === '助詞' ||
      pos === '助動詞' ||
      (pos === '名詞' ? pos1 === '非自立' : pos === '動詞' && pos1 === '接尾')
    for (const entry of dictionary.entriesTagged(isLexical)) {
      this.words[entry] = wordOf(dictionary.tag(entry), dictionary.lemma(entry))
      this.endings[entry] = endingOf(dictionary.tag(entry), dictionary.surface(entry))
    }
    for (const [word, lemmas] of VERBS) {
      for (const lemma of lemmas) {
        const id = dictionary.wordId(lemma)
        const isForm = (entry: number) =>
          dictionary.lemmaId(entry) === id && dictionary.tag(entry).pos === '動詞'
        for (const entry of dictionary.entriesStartingWith(lemma.slice(0, -1)).filter(isForm))
          this.words[entry] = word
      }
    }
    // IPADIC guesses that a run of unknown signs, such as `),`, is an action noun.
    this.words[dictionary.guessFor('(')] = Word.Punctuation
  }
}
