// How BLEU and SARI cut a text into words.
import type { Tokenizer } from '../text/tokenizer'

/** What Python splits at. JavaScript's `\s` lacks U+001C to U+001F and U+0085, and has U+FEFF besides. */
// oxlint-disable-next-line no-control-regex
export const SPACES = /[\p{White_Space}\x1c-\x1f]+/gu

const JAPANESE_LETTER = /[\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Han}]/gu
const OTHER_WORD = /[\p{Lu}\p{Ll}]+|\p{sc=Hangul}+/gu

/** A quoted kanji does not make English Japanese, nor does a product's name make Japanese English. */
export function isJapanese(text: string): boolean {
  if (text.search(JAPANESE_LETTER) < 0) return false
  const otherWords = text.match(OTHER_WORD)?.length ?? 0
  return otherWords === 0 || text.match(JAPANESE_LETTER)!.length >= otherWords
}

const splitAtSpaces = (text: string) => text.split(SPACES).filter((word) => word !== '')

/** The rules of mteval-v13a, which sacreBLEU applies by default. */
export function words13a(text: string): string[] {
  let end = text.length
  while (end > 0 && text[end - 1]!.search(SPACES) === 0) end--
  const plain = text
    .slice(0, end)
    .replaceAll('<skipped>', '')
    .replaceAll('-\n', '')
    .replaceAll('&quot;', '"')
    .replaceAll('&amp;', '&')
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>')
  return splitAtSpaces(
    ` ${plain} `
      .replace(/[!-&(-+/:-@[-`{-~]/g, ' $& ')
      .replace(/(\D)([.,])/g, '$1 $2 ')
      .replace(/([.,])(\D)/g, ' $1 $2')
      .replace(/(\d)-/g, '$1 - '),
  )
}

export function ipadicWords(tokenizer: Tokenizer, text: string): string[] {
  const tokens = tokenizer.scan(text)
  const words: string[] = []
  for (let index = 0; index < tokens.count; index++) words.push(tokens.surface(index))
  return text.search(SPACES) < 0 ? words : words.flatMap(splitAtSpaces)
}
