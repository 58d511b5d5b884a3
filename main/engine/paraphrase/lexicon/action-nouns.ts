import type { Dictionary, Tag } from '../../text/dictionary'

// IPADIC also tags symbols and Latin abbreviations as サ変.
const JAPANESE_WORD = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]+$/u
const HAS_KANJI = /\p{sc=Han}/u

const isContinuative = (tag: Tag) =>
  tag.pos === '動詞' && tag.pos1 === '自立' && tag.conjugationForm === '連用形'

/**
 * Of two verbs with one continuative: after an e, the modern 助ける and not the classical 助く; otherwise the
 * shorter, as the longer is derived from it.
 */
function isPlainer(verb: string, rival: string, continuative: string): boolean {
  const isModern = (lemma: string) =>
    /[えけげせぜてでねべめれ]$/.test(continuative) && lemma === `${continuative}る`
  return isModern(verb) || (!isModern(rival) && verb.length < rival.length)
}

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
    const rival = verbs.get(noun)
    if (isPlausible && (rival === undefined || isPlainer(verb, rival, noun))) verbs.set(noun, verb)
  }
  for (const noun of nounsOfKind('サ変接続')) {
    if (JAPANESE_WORD.test(noun) && !verbs.has(noun)) verbs.set(noun, `${noun}する`)
  }
  return verbs
}
