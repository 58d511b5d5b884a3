import type { Dictionary, Tag } from '../../text/dictionary'

// IPADIC also tags symbols and Latin abbreviations as サ変.
const JAPANESE_WORD = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]+$/u
const HAS_KANJI = /\p{sc=Han}/u

const isContinuative = (tag: Tag) =>
  tag.pos === '動詞' && tag.pos1 === '自立' && tag.conjugationForm === '連用形'

/** The サ変 nouns and the continuative forms of independent verbs, each with its verb. */
export function actionNounsOf(dictionary: Dictionary): Map<string, string> {
  const nounsOfKind = (kind: string) =>
    dictionary
      .entriesTagged((tag) => tag.pos === '名詞' && tag.pos1 === kind)
      .map((entry) => dictionary.surface(entry))
  const commonNouns = new Set(nounsOfKind('一般'))
  const verbs = new Map<string, string>()
  for (const entry of dictionary.entriesTagged(isContinuative)) {
    const [noun, verb] = [dictionary.surface(entry), dictionary.lemma(entry)]
    // In kana alone, most are words such as ため and うち that only look like a verb.
    const isPlausible = HAS_KANJI.test(noun) ? noun.length > 1 : noun.length > 2 && commonNouns.has(noun)
    // Of two verbs with one continuative, the shorter is the plain one and the longer derived from it.
    if (isPlausible && verb.length < (verbs.get(noun)?.length ?? Infinity)) verbs.set(noun, verb)
  }
  for (const noun of nounsOfKind('サ変接続')) {
    if (JAPANESE_WORD.test(noun) && !verbs.has(noun)) verbs.set(noun, `${noun}する`)
  }
  return verbs
}
