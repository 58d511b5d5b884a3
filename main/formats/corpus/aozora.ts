const LEGEND = '【テキスト中に現れる記号について】'
const RULE = /^-{20,}\s*$/
const COLOPHON = /^(?:底本[：:]|［＃本文終わり］)/
const KANA_RUBY = /[\p{sc=Han}々]《[ぁ-ヺー]+》|［＃/u
/** A character outside Shift_JIS, given by its code point. */
const GAIJI = /※［＃[^］]*?U\+(10[\dA-F]{4}|[\dA-F]{4,5})[^］]*］/g
/** A note may quote one other note. */
const MARKUP = /［＃(?:［＃[^［］]*］|[^［］])*］|《[^《》]*》|｜/g

const isWholeWork = (head: readonly string[]) =>
  head.some((line) => line.includes(LEGEND)) ||
  (head.some((line) => COLOPHON.test(line)) && head.some((line) => line.includes('青空文庫')))

export function looksLikeAozora(head: readonly string[]): boolean {
  return isWholeWork(head) || head.filter((line) => KANA_RUBY.test(line)).length > head.length / 50
}

/** The title and author end at the first blank line; a legend between two rules may follow. */
function headerLength(head: readonly string[]): number {
  const legend = head.findIndex((line) => line.includes(LEGEND))
  if (legend >= 0) return head.findIndex((line, index) => index > legend && RULE.test(line)) + 1
  const blank = head.slice(0, 8).findIndex((line) => line.trim() === '')
  return isWholeWork(head) ? blank + 1 : 0
}

/** Makes a function that takes each line in turn and gives its body text, with no ruby or notes. */
export function aozoraCleaner(head: readonly string[]): (line: string) => string {
  let headerLeft = headerLength(head)
  let isColophon = false
  return (line) => {
    if (headerLeft-- > 0) return ''
    // In works joined into one file, the next one's legend ends the colophon of the last.
    if (COLOPHON.test(line) || line.includes(LEGEND)) isColophon = true
    else if (RULE.test(line)) isColophon = false
    if (isColophon) return ''
    return line
      .replace(GAIJI, (_, code: string) => String.fromCodePoint(parseInt(code, 16)))
      .replace(MARKUP, '')
  }
}
