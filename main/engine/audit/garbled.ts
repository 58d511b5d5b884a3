// Texts that were lost or damaged on their way into a file.

/** What programs write for a missing value. */
const PLACEHOLDER =
  /^(?:nan|null|none|nil|n\/a|na|<na>|undefined|#(?:n\/a|name\?|ref!|value!)|\[(?:deleted|removed)\])$/i
const SAYS_SOMETHING = /[\p{L}\p{N}\p{Extended_Pictographic}]/u

/** The replacement character, the geta mark, a control or unpaired code, or the question marks that replace a word. */
const LOST = /[\ufffd〓\p{Cs}]|(?![\t\n\f\r\x80-\x9f])\p{Cc}|\?{4,}[\p{L}\p{N}]|^\?{3,}/u

/** The bytes 80 to BF, as Latin-1 and Windows-1252 show them. */
const TRAILING = '[\\x80-\\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]'
/** The lead bytes of kana in UTF-8, read as Shift_JIS, are these three rare kanji. */
const UTF8_AS_SHIFT_JIS = '[縺繧繝](?:[^][縺繧繝]|[｡-ﾟ])|縲[ゅ√]'
const MOJIBAKE = new RegExp(
  [
    // UTF-8 read as Latin-1.
    `[ÂÃ]${TRAILING}|[â-éï]${TRAILING}{2}|â€|ðŸ`,
    UTF8_AS_SHIFT_JIS,
    // Hiragana in Shift_JIS read as Latin-1, and in EUC-JP read as Latin-1 or Shift_JIS.
    '(?:[‚\\x82][\\x9f-\\xf1Ÿ]){2}|(?:¤[\\xa1-\\xf3]){2}|(?:､[｡-ﾟ]){3}|(?:､[｡-ﾟ]){2}､',
    // ISO-2022-JP without its escapes.
    '\\$B[!-~]{4,}\\(B',
  ].join('|'),
)

const TAGS =
  'a|b|i|u|p|br|hr|em|strong|span|div|font|img|ul|ol|li|h[1-6]|table|tr|td|th|ref|sub|sup|ruby|rt|pre|code|blockquote|script|style|html|body'
const MARKUP = new RegExp(
  [
    `<(?:${TAGS})(?:\\s+[\\w-]+=[^<>]{0,500})?\\s?/?>|</[a-z][a-z\\d]{0,20}>|<!--`,
    '&(?:amp|lt|gt|quot|apos|nbsp|[lr][sd]quo|[mn]dash|hellip|#\\d{2,6}|#x[\\da-f]{2,5});',
    // Escapes that were written out, and what Excel makes of a carriage return.
    '\\\\u[\\da-f]{4}|(?:\\\\x[\\da-f]{2}){2}|\\\\r\\\\n|\\\\n\\\\n|[.!?。]\\\\n|_x000d_',
    // Wikis, Markdown links and Aozora Bunko's notes.
    '\\[\\[[^[\\]]{1,200}\\]\\]|\\{\\{[^{}]{1,200}\\}\\}|\\]\\(https?:|［＃',
  ].join('|'),
  'i',
)

export const TEXT_FAULTS = ['empty', 'mojibake', 'lost-characters', 'markup'] as const
export type TextFault = (typeof TEXT_FAULTS)[number]

/** The worst that is wrong with a text, if anything is. */
export function faultOf(text: string): TextFault | undefined {
  if (MOJIBAKE.test(text)) return 'mojibake'
  if (LOST.test(text)) return 'lost-characters'
  if (!SAYS_SOMETHING.test(text) || PLACEHOLDER.test(text.trim())) return 'empty'
  return MARKUP.test(text) ? 'markup' : undefined
}
