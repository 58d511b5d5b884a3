// Japanese and English text as words of one kind.

import { getOrCreate } from '../../collections'
import { hashText } from '../../random'
import type { Tag } from '../../text/dictionary'
import type { Tokenizer } from '../../text/tokenizer'

/** A word of either language, as the features see it. */
export interface Word {
  /** In its clean spelling; English in lower case. */
  surface: string
  lemma: string
  /** IPADIC's first two fields, or a Universal POS tag. */
  pos: string
  /** The part of speech in full. This and the conjugation are codes that hold only within a thread. */
  tag: string
  conjugation: string
  reading: string
  role: 'noun' | 'predicate' | 'modifier' | 'function' | 'sign'
  /** Whole texts have many features, which are far quicker to name by these than by strings. */
  surfaceHash: number
  lemmaHash: number
  isNumber: boolean
}

const DIGIT = /^\d/

/** Written out in full, since spread objects would be slower to make and to read. */
export const withHashes = (word: Omit<Word, 'surfaceHash' | 'lemmaHash' | 'isNumber'>): Word => ({
  surface: word.surface,
  lemma: word.lemma,
  pos: word.pos,
  tag: word.tag,
  conjugation: word.conjugation,
  reading: word.reading,
  role: word.role,
  surfaceHash: hashText(word.surface) | 0,
  lemmaHash: hashText(word.lemma) | 0,
  isNumber: word.pos === '名詞,数' || DIGIT.test(word.surface),
})

/** A word that stands for something other than itself. */
export const signWord = (surface: string) =>
  withHashes({ surface, lemma: surface, pos: '', tag: '', conjugation: '', reading: '', role: 'sign' })

/** The words of a text, without its spaces, and where each lies in code points. */
export interface AnalysedText {
  words: Word[]
  starts: number[]
  ends: number[]
}

export type Analyse = (text: string) => AnalysedText

export const isContent = ({ role }: Word) => role !== 'function' && role !== 'sign'

const JAPANESE = /[\u3041-\u30ff\u3400-\u9fff\uff66-\uff9f\u{20000}-\u{2ffff}]/gu
const KANA = /[\u3041-\u3096]/
const LATIN = /[a-z]/gi

/** Latin letters with no hiragana, and at most a quoted Japanese name or two. */
export function isEnglish(text: string): boolean {
  if (KANA.test(text)) return false
  const japanese = text.match(JAPANESE)?.length ?? 0
  return japanese === 0 ? text.search(LATIN) >= 0 : (text.match(LATIN)?.length ?? 0) > 10 * japanese
}

const JAPANESE_ROLES: Record<string, Word['role']> = {
  名詞: 'noun',
  動詞: 'predicate',
  形容詞: 'predicate',
  副詞: 'modifier',
  連体詞: 'modifier',
  接続詞: 'modifier',
  感動詞: 'modifier',
  記号: 'sign',
}

const roleOf = ({ pos, pos1 }: Tag) =>
  pos1 === '非自立' || pos1 === '接尾' ? 'function' : (JAPANESE_ROLES[pos] ?? 'function')

export function japaneseAnalyser(tokenizer: Tokenizer): Analyse {
  const { dictionary } = tokenizer
  // Full tags are only compared and joined, which is much faster with a code for each than with its name.
  const codes = new Map<string, string>()
  const codeOf = (...fields: string[]) =>
    getOrCreate(codes, fields.join(), () => `#${codes.size.toString(36)}`)
  const tags = new Map<Tag, Pick<Word, 'pos' | 'tag' | 'conjugation' | 'role'>>()
  const describe = (tag: Tag) => ({
    pos: [tag.pos, tag.pos1].join(),
    tag: codeOf(tag.pos, tag.pos1, tag.pos2, tag.pos3, tag.conjugationType),
    conjugation: codeOf(tag.conjugationForm),
    role: roleOf(tag),
  })

  // The same few thousand entries recur, so each is decoded once.
  const known = new Map<number, Word>()
  const wordOf = (entry: number, surface: string): Word => {
    const fields = dictionary.tag(entry)
    const { pos, tag, conjugation, role } = getOrCreate(tags, fields, () => describe(fields))
    const lemma = dictionary.lemma(entry)
    const word = withHashes({
      surface,
      lemma: lemma || surface,
      pos,
      tag,
      conjugation,
      reading: dictionary.reading(entry),
      role,
    })
    if (lemma) known.set(entry, word)
    return word
  }

  return (text) => {
    const tokens = tokenizer.scan(text)
    const analysis: AnalysedText = { words: [], starts: [], ends: [] }
    for (let at = 0; at < tokens.count; at++) {
      const entry = tokens.entries[at]!
      const word = known.get(entry) ?? wordOf(entry, tokens.normal(at))
      if (word.role === 'sign' && word.surface.trim() === '') continue
      analysis.words.push(word)
      analysis.starts.push(tokens.start(at))
      analysis.ends.push(tokens.end(at))
    }
    return analysis
  }
}

const ENGLISH_ROLES: Record<string, Word['role']> = {
  NOUN: 'noun',
  PROPN: 'noun',
  VERB: 'predicate',
  ADJ: 'modifier',
  ADV: 'modifier',
  PUNCT: 'sign',
  SYM: 'sign',
}

// The tagger remembers each piece between spaces that it once took whole, so its results would depend on what it
// had read before. It is also quadratic on a long piece. So it is given pieces that it can read only one way.
const CONTRACTION =
  /(?:do|does|did|is|are|was|were|has|have|had|ca|could|wo|would|should)n't|(?:he|she|it|that|there|let)'s/
const CLITIC = /'(?:s|d|m|ll|re|ve)/
const PIECE = new RegExp(
  `(?:${CONTRACTION.source}|${CLITIC.source})\\b|[\\p{L}\\p{M}\\p{N}]{1,100}|\\S`,
  'giu',
)

/** Loads the tagger, which takes longer than a small Japanese job does in all. */
export async function englishAnalyser(): Promise<Analyse> {
  const [{ default: winkNlp }, { default: model }] = await Promise.all([
    import('wink-nlp'),
    import('wink-eng-lite-web-model'),
  ])
  const nlp = winkNlp(model, ['pos'])
  // oxlint-disable-next-line typescript/unbound-method -- these are plain functions, declared as methods
  const { pos: posOf, lemma: lemmaOf } = nlp.its

  return (typed) => {
    const text = typed.replaceAll('’', "'")
    const tokens = nlp.readDoc((text.match(PIECE) ?? []).join(' ')).tokens()
    const tags = tokens.out(posOf)
    const lemmas = tokens.out(lemmaOf as typeof posOf)
    const locate = locator(text)
    const analysis: AnalysedText = { words: [], starts: [], ends: [] }
    for (const [at, written] of tokens.out().entries()) {
      const [start, end] = locate(written)
      const pos = tags[at]!
      const surface = written.toLowerCase()
      const lemma = lemmas[at]?.toLowerCase() ?? surface
      // The last letter tells -s, -ed and -ing apart, which the tags do not.
      const conjugation = lemma === surface ? '' : surface.slice(-1)
      analysis.words.push(
        withHashes({
          surface,
          lemma,
          pos,
          tag: pos,
          conjugation,
          reading: '',
          role: ENGLISH_ROLES[pos] ?? 'function',
        }),
      )
      analysis.starts.push(start)
      analysis.ends.push(end)
    }
    return analysis
  }
}

/** Finds each next token in the text, in code points; the tagger gives no offsets. */
function locator(text: string): (token: string) => [start: number, end: number] {
  let unit = 0
  let point = 0
  const advanceTo = (target: number) => {
    for (; unit < target; point++) unit += text.codePointAt(unit)! > 0xffff ? 2 : 1
    return point
  }
  return (token) => {
    const found = text.indexOf(token, unit)
    return found < 0 ? [point, point] : [advanceTo(found), advanceTo(found + token.length)]
  }
}
