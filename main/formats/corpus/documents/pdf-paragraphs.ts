// Tells from the places of a PDF's lines which of them only wrap, also from one column or page to the next.
import { groupBy } from '../../../engine/collections'
import {
  CLOSED,
  type DocumentLine,
  FINAL_SHAPE,
  HAS_FULL_STOP,
  LIST_ITEM,
} from '../../../engine/text/running-text'
import type { Page, PdfLine } from './pdf-lines'

/** Lines of one size, each under the last. */
interface Block {
  lines: PdfLine[]
  page: number
  pageMargin: number
}

const PAGE_NUMBER =
  /^[-‐–—―－\s(（]*(?:p\.?|page)?\s*[\d０-９]+(?:\s*[/／]\s*\d+)?\s*(?:ページ|頁)?[-‐–—―－\s)）]*$/i
/** In characters: how far short of the margin the rules of line breaking may leave a line. */
const SLACK = 2.2
/** What had to move to the next line in one piece. */
const UNBREAKABLE = /^[「『（]*[!-~]*(?:.[、。，．」』）]+)?/
const NARROWEST_COLUMN = 5
/** Footnotes and captions may come between the two halves of a sentence. */
const BLOCKS_AHEAD = 8

const isLatin = ({ text }: PdfLine) => !/[ぁ-ヶ一-龥]/.test(text)
const isSameSize = (a: PdfLine, b: PdfLine) =>
  Math.abs(a.size - b.size) < (isLatin(a) || isLatin(b) ? 0.2 : 0.08) * a.size

function blocksOf({ lines, margin }: Page, index: number): Block[] {
  const blocks: Block[] = []
  for (const [at, line] of lines.entries()) {
    const last = lines[at - 1]
    const drop = last ? (line.level - last.level) / line.size : 0
    const isUnder =
      last && drop > 0.5 && drop < 3.2 && line.start < last.end && line.end > last.start - 2 * line.size
    if (isUnder && isSameSize(last, line)) blocks.at(-1)!.lines.push(line)
    else blocks.push({ lines: [line], page: index + 1, pageMargin: margin })
  }
  return blocks
}

/** The short lines at a page's edges, or drawn first or last, with what tells each from those of other pages. */
function outerLines({ lines }: Page): { line: PdfLine; key: string }[] {
  const levels = lines.map(({ level }) => level).sort((a, b) => a - b)
  const widest = lines.reduce((most, { start, end }) => Math.max(most, end - start), 0)
  const isOuter = ({ level }: PdfLine, at: number) =>
    at === 0 || at === lines.length - 1 || level < levels[0]! + 2 || level > levels.at(-1)! - 2
  return lines
    .filter(
      (line, at) =>
        (isOuter(line, at) || isLatin(line)) &&
        line.end - line.start < 0.8 * widest &&
        !CLOSED.test(line.text),
    )
    .map((line) => ({ line, key: `${Math.round(line.level)} ${line.text.replace(/\d+/g, '')}` }))
}

/** Without page numbers, and the headers and footers that stand at one place on many pages. */
function bodyOf(pages: readonly Page[]): Block[] {
  const repeats = [...groupBy(pages.flatMap(outerLines), ({ key }) => key).values()]
  const isRunning = ({ length }: unknown[]) => length >= Math.min(3, Math.max(2, pages.length / 3))
  const running = new Set(repeats.filter(isRunning).flatMap((same) => same.map(({ line }) => line)))
  const isBody = (line: PdfLine) => !running.has(line) && !PAGE_NUMBER.test(line.text)
  return pages.flatMap((page, index) => blocksOf({ ...page, lines: page.lines.filter(isBody) }, index))
}

/** Makes the test of whether a line of this block stopped only because `next` would not fit. */
function wrapTest({ lines, pageMargin }: Block): (line: PdfLine, next: PdfLine) => boolean {
  const ends = lines.map(({ end }) => end).sort((a, b) => b - a)
  // A few lines overshoot, as a 。 may hang in the margin.
  const margin = Math.max(ends[ends.length >> 2]!, ends[0]! - 2 * lines[0]!.size)
  const isProse = lines.length > 1 && lines.some(({ text }) => HAS_FULL_STOP.test(text))
  return ({ text, start, end, size }, next) => {
    const movedWord = UNBREAKABLE.exec(next.text)![0].replace(/[^!-~]/g, '..').length * 0.6
    const reaches = (edge: number) => end + (SLACK + movedWord) * size >= edge
    if (LIST_ITEM.test(next.text) || end - start < NARROWEST_COLUMN * size) return false
    if (reaches(pageMargin)) return true
    // The longest line of a list reaches its block's margin too.
    return reaches(margin) && (isProse || (HAS_FULL_STOP.test(next.text) && !FINAL_SHAPE.test(text)))
  }
}

export function joinPages(pages: readonly Page[]): DocumentLine[] {
  const blocks = bodyOf(pages)
  const joined: DocumentLine[] = []
  let carriesOn = false
  for (const [at, block] of blocks.entries()) {
    const { lines, page } = block
    const wraps = wrapTest(block)
    if (!carriesOn) joined.push({ text: '', line: page })
    for (const [index, line] of lines.entries()) {
      joined.push({
        text: line.text,
        line: page,
        carriesOn: index > 0 ? wraps(lines[index - 1]!, line) : carriesOn,
      })
    }
    const last = lines.at(-1)!
    const ahead = blocks.slice(at + 1, at + 1 + BLOCKS_AHEAD)
    const sequel = ahead.findIndex((other) => isSameSize(last, other.lines[0]!))
    const next = ahead[sequel]
    const startsColumn = next && (next.page === page + 1 || next.lines[0]!.level < last.level - last.size)
    const isNextLine = sequel === 0 && next!.lines[0]!.start < last.end
    carriesOn = Boolean(startsColumn || isNextLine) && !CLOSED.test(last.text) && wraps(last, next!.lines[0]!)
    if (carriesOn) blocks.splice(at + 1, sequel + 1, next!, ...ahead.slice(0, sequel))
  }
  return joined
}
