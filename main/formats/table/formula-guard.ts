// A spreadsheet runs a CSV cell that starts with one of these characters. An apostrophe before it keeps it
// text. Text that already has such apostrophes gets one more, so that reading can undo the guard exactly.
const FORMULA = /^'*[=+\-@\t\r＝＋－＠]/
const NEGATIVE_NUMBER = /^-\d+(\.\d+)?(e[+-]?\d+)?$/i

/** In `'-ing' is a suffix` the first apostrophe opens a quotation. It is safe as it is, and is no guard. */
const isQuotation = (text: string) => /^'[^']+'/.test(text)

/** Where one apostrophe would look like the start of a quotation, the guard is two. */
export function guardFormula(text: string): string {
  if (!FORMULA.test(text) || NEGATIVE_NUMBER.test(text) || isQuotation(text)) return text
  return isQuotation(`'${text}`) ? `''${text}` : `'${text}`
}

export function unguardFormula(text: string): string {
  if (text[0] !== "'" || !FORMULA.test(text) || isQuotation(text)) return text
  return text.slice(isQuotation(text.slice(1)) ? 2 : 1)
}
