// A spreadsheet runs a CSV cell that starts with one of these characters. An apostrophe before it keeps it
// text. Text that already has such apostrophes gets one more, so that reading can undo the guard exactly.
const FORMULA = /^'*[=+\-@\t\r＝＋－＠]/
const NEGATIVE_NUMBER = /^-\d+(\.\d+)?(e[+-]?\d+)?$/i

export const guardFormula = (text: string) =>
  FORMULA.test(text) && !NEGATIVE_NUMBER.test(text) ? `'${text}` : text

export const unguardFormula = (text: string) => (text[0] === "'" && FORMULA.test(text) ? text.slice(1) : text)
