/** A word of IPADIC, as its comma-separated features have it. */
export interface DictionaryWord {
  surface: string
  pos: string
  posDetail: string
  conjugationForm: string
  lemma: string
}

// IPADIC also tags symbols and Latin abbreviations as サ変.
const JAPANESE_WORD = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]+$/u
const HAS_KANJI = /\p{sc=Han}/u

/** The サ変 nouns and the continuative forms of independent verbs, each with its verb. */
export function actionNounsOf(words: readonly DictionaryWord[]): Map<string, string> {
  const nouns = words.filter(({ pos, surface }) => pos === '名詞' && JAPANESE_WORD.test(surface))
  const commonNouns = new Set(nouns.filter((word) => word.posDetail === '一般').map((word) => word.surface))
  const verbs = new Map<string, string>()
  for (const { surface, pos, posDetail, conjugationForm, lemma } of words) {
    if (pos !== '動詞' || posDetail !== '自立' || conjugationForm !== '連用形' || surface.length < 2) continue
    // In kana alone, most are words such as ため and うち that only look like a verb.
    if (!HAS_KANJI.test(surface) && !(commonNouns.has(surface) && surface.length > 2)) continue
    // Of two verbs with one continuative, the shorter is the plain one and the longer derived from it.
    if (lemma.length < (verbs.get(surface)?.length ?? Infinity)) verbs.set(surface, lemma)
  }
  for (const { surface, posDetail } of nouns) {
    if (posDetail === 'サ変接続' && !verbs.has(surface)) verbs.set(surface, `${surface}する`)
  }
  return verbs
}
