// Aozora Bunko's markup. A file may hold several works, and other text before or after them.
import { readFileSync } from 'node:fs'
import { layoutOf, RunningText, type Sentence } from '../../engine/text/running-text'
import { packageFile } from '../package-files'

const LEGEND = /^\s*[【《]テキスト中に現れる記号について/
const RULE = /^-{20,}\s*$/
const COLOPHON = /^(?:底本[：:]|［＃本文終わり］)/
const CREDIT = /^(?:底本の親本|初出|入力|校正|青空文庫作成ファイル)[：:]/
const CLOSING = /^このファイルは、.*青空文庫/
/** The other lines of a colophon: blanks, remarks, dates and the indented details of an edition. */
const COLOPHON_DETAIL = /^(?:\s*$|[※＊]|\d{4}年[^。]*$|[\s　]+[^。]*$|[^。]*(?:翻訳|訳|者|協力)[：:][^。]*$)/
const LONGEST_LEGEND = 60
const LONGEST_HEADING = 8
/** How far ahead a colophon's closing line, or a sign of markup, is looked for. */
const LINES_AHEAD = 200

/** A note may quote one other note. */
const NOTE = '［＃(?:［＃[^［］]*］|[^［］])*］'
const MARKUP = new RegExp(`※?${NOTE}|《[^《》]*》|｜(?=[^｜《]*《)`, 'g')
const SURE_MARKUP = /［＃|｜[^｜《\s]{1,20}《[ぁ-ヺー]+》/
/** Ordinary prose puts titles in the same brackets, mostly after a word such as 作品. */
const KANA_RUBY = /[\p{sc=Han}々](?<!作品|[作画曲題像集歌詩版])《[ぁ-ゞー]+》/gu

function hasMarkup(lines: readonly string[]): boolean {
  const text = lines.join('\n')
  const [rubies, brackets] = [text.match(KANA_RUBY) ?? [], text.split('《').length - 1]
  const isRuby = new Set(rubies).size > 1 && rubies.length >= 0.8 * brackets
  const marked = lines.filter((line) => SURE_MARKUP.test(line) || (isRuby && line.includes('《')))
  return marked.length > lines.length / 50
}

export const hasLegend = (lines: readonly string[]) =>
  lines.some((line) => line.length < 30 && LEGEND.test(line))

const isWholeWork = (lines: readonly string[]) =>
  hasLegend(lines) ||
  (lines.some((line) => COLOPHON.test(line)) && lines.some((line) => line.includes('青空文庫')))

export const looksLikeAozora = (head: readonly string[]) => isWholeWork(head) || hasMarkup(head)

/** By plane and row, the characters of each cell with spaces between. */
let jisRows: Record<string, string> | undefined

/** The character that a note on a ※ names by its code point, or by its plane, row and cell in JIS X 0213. */
function gaiji(note: string): string {
  const code = /U\+(10[\dA-F]{4}|[\dA-F]{4,5})/i.exec(note)?.[1]
  if (code) return String.fromCodePoint(parseInt(code, 16))
  const [, plane, row, cell] = /(?:水準|、)\s*([12])-(\d+)-(\d+)[、］]/.exec(note) ?? []
  jisRows ??= JSON.parse(readFileSync(packageFile('resources/jis-x-0213.json'), 'utf8')) as Record<
    string,
    string
  >
  return jisRows[`${plane}-${Number(row)}`]?.split(' ')[Number(cell) - 1] || '※'
}

/** くの字点 repeats two syllables, or a kanji, unless the word is one of these. Old spelling has no small kana. */
const LONG_REPEATS =
  'ところ|か[わは]る|か[えへ]す|ひと[りつ]|おも[いひ]|こころ|[きぎしじちにひびぴ]よ[いころぼ]'
const REPEAT = new RegExp(
  `(${LONG_REPEATS}|\\p{sc=Han}|(?:[\\p{L}--[ゃゅょャュョ]][ゃゅょャュョ]?){2})／(″?)＼`,
  'gv',
)

function repeated(_: string, word: string, voicing: string): string {
  if (/^\p{sc=Han}$/u.test(word)) return `${word}々`
  const voiced = `${word[0]}\u3099`.normalize()
  return word + (voicing && voiced.length === 1 ? voiced + word.slice(1) : word)
}

function plainText(line: string): string {
  const text = line.replace(MARKUP, (markup) => (markup.startsWith('※') ? gaiji(markup) : ''))
  return text.includes('＼') ? text.replace(REPEAT, repeated) : text
}

/** If a work's title, author and legend start at this line, how many lines they take. */
function headerLength(lines: readonly string[], from: number): number {
  let at = from
  while (at < from + LONGEST_HEADING && /^[^。]+$/.test(lines[at] ?? '') && !RULE.test(lines[at]!)) at++
  while (at < from + 2 * LONGEST_HEADING && lines[at]?.trim() === '') at++
  if (RULE.test(lines[at] ?? '')) at++
  if (!LEGEND.test(lines[at] ?? '')) return 0
  return (
    at -
    from +
    1 +
    Math.max(
      0,
      lines.slice(at, at + LONGEST_LEGEND).findIndex((line) => RULE.test(line)),
    )
  )
}

/** How many lines a colophon takes: up to its closing line or, with none, while they look like one's. */
function colophonLength(lines: readonly string[]): number {
  const nextWork = lines.findIndex(
    (line, at) => LEGEND.test(line) || (at > LONGEST_HEADING && COLOPHON.test(line)),
  )
  const closing = lines.findIndex((line) => CLOSING.test(line))
  if (closing >= 0 && (nextWork < 0 || closing < nextWork)) return closing + 1
  const end = lines.findIndex((line) => ![COLOPHON, CREDIT, COLOPHON_DETAIL].some((part) => part.test(line)))
  return end < 0 ? lines.length : end
}

/** Reads lines in batches, without ruby, notes, headers or colophons; called once more, with none, at the end. */
export function aozoraReader(head: readonly string[], firstLine = 1) {
  let running = new RunningText({ isProse: false })
  let isMarkedUp = true
  /** The lines that wait for those after them. The first is line `lineNumber`. */
  let held: string[] = []
  let lineNumber = firstLine
  const sentences: Sentence[][] = []

  /** A work has one paragraph a line, while other text may be wrapped. */
  function begin(isWork: boolean, ahead: readonly string[]): void {
    sentences.push(running.finish())
    isMarkedUp = isWork
    running = new RunningText(isWork ? { isProse: false } : layoutOf(ahead))
  }

  /** A text with no legend is known by its markup or its colophon. Gives the length of its heading. */
  function beginWithoutLegend(ahead: readonly string[]): number {
    const nextWork = ahead.findIndex((line) => LEGEND.test(line))
    const own = nextWork < 0 ? ahead : ahead.slice(0, nextWork)
    const isWhole = isWholeWork(own)
    begin(isWhole || hasMarkup(own) || (lineNumber === 1 && nextWork < 0), own)
    const blank = own.slice(0, LONGEST_HEADING).findIndex((line) => line.trim() === '')
    return isWhole && !own.slice(0, blank).join('').includes('。') ? blank + 1 : 0
  }

  let isBetweenTexts = true
  /** Takes the line at `at`, or the header or colophon that starts there, and says how many lines that was. */
  function take(at: number): number {
    const line = held[at]!
    const ahead = () => held.slice(at, at + LINES_AHEAD)
    if (isBetweenTexts && line.trim() === '') return 1
    const header = headerLength(held, at)
    if (header > 0) {
      isBetweenTexts = false
      begin(true, [])
      return header
    }
    if (COLOPHON.test(line)) {
      isBetweenTexts = true
      return colophonLength(ahead())
    }
    const heading = isBetweenTexts ? beginWithoutLegend(lineNumber === 1 ? head : ahead()) : 0
    isBetweenTexts = false
    if (heading > 0) return heading
    if (!isMarkedUp && SURE_MARKUP.test(line)) begin(true, [])
    sentences.push(running.add([isMarkedUp ? plainText(line) : line], lineNumber))
    return 1
  }

  return (lines: string[] | undefined): Sentence[] => {
    held = held.concat(lines ?? [])
    let at = 0
    while (at < held.length - (lines ? LINES_AHEAD : 0)) {
      const taken = take(at)
      at += taken
      lineNumber += taken
    }
    held = held.slice(at)
    if (!lines) sentences.push(running.finish())
    return sentences.splice(0).flat()
  }
}
