// A PDF holds only pieces of text at places. This makes lines of them, in the order in which they were drawn.
import { closeGaps, foldRadicals } from '../../../engine/text/folding'

/** As PDF.js gives it. */
interface Item {
  str: string
  dir: string
  transform: number[]
  width: number
  height: number
}

/** In points, turned so that vertical text too runs from `start` to `end`, and each line has a greater `level`. */
export interface PdfLine {
  text: string
  start: number
  end: number
  level: number
  size: number
}

export interface Page {
  lines: PdfLine[]
  /** Where a line would end if the margins on both sides were equal. */
  margin: number
}

const KANA = /^[ぁ-ヿ\s]+$/
const JAPANESE = /[ぁ-ヶ一-龥]/
const LATIN = /[!-~]/
const VERTICAL_FORMS = /[\ufe10-\ufe19\ufe30-\ufe48]/g
/** Ruby is half the size of its text, and the mark of a footnote a little more. */
const SMALL = 0.72
const NOTE_MARK = /^[*※注（([]*\d+[)）\]]?$/

/** How many pieces, in order of level, are searched for the one that a small piece annotates. */
const NEIGHBOURS = 200

const sizeOf = ({ transform: [, , c, d] }: Item) => Math.hypot(c!, d!)
const isUpright = ({ transform: [a, b] }: Item) => Math.abs(a!) >= Math.abs(b!)

/** Few programs use a vertical font: most draw each character below the last. */
function isVertical(items: readonly Item[]): boolean {
  let balance = 0
  for (const [index, item] of items.entries()) {
    const [x = 0, y = 0] = item.transform.slice(4)
    const [lastX = NaN, lastY = NaN] = items[index - 1]?.transform.slice(4) ?? []
    const size = sizeOf(item)
    const isBelow =
      item.str.length === 1 && Math.abs(x - lastX) < size / 2 && lastY > y && lastY - y < 1.5 * size
    balance += (item.dir === 'ttb' || isBelow || !isUpright(item) ? 1 : -1) * item.str.length
  }
  return balance > 0
}

function pieceOf(item: Item, onVerticalPage: boolean): PdfLine {
  const [, rise = 0, , , x = 0, y = 0] = item.transform
  // PDF.js takes the stretching of justified text, or of the text under ruby, for spaces.
  const [text, size] = [closeGaps(item.str), sizeOf(item)]
  const isHeaderOrCaption = isUpright(item) && item.dir !== 'ttb' && item.width > 1.5 * size
  if (!onVerticalPage || isHeaderOrCaption) return { text, size, start: x, end: x + item.width, level: -y }
  if (item.dir === 'ttb') return { text, size, start: -y, end: item.height - y, level: -x }
  if (isUpright(item))
    return { text, size, start: -y - 0.88 * size, end: 0.12 * size - y, level: -x - item.width / 2 }
  // Latin words lie on their side, and so does all of a page that is stored turned.
  const turn = Math.sign(rise)
  return { text, size, start: turn * y, end: turn * y + item.width, level: turn * x - 0.38 * size }
}

/** Whether a piece is ruby or a footnote's mark, set small just above `host`. */
function annotates(piece: PdfLine, host: PdfLine): boolean {
  const above = (host.level - piece.level) / host.size
  const isBeside = piece.start < host.end + host.size / 2 && piece.end > host.start
  if (piece.size > SMALL * host.size || !isBeside || above < 0.15 || above > 1.4) return false
  // After a letter or a digit, a number is an exponent.
  return KANA.test(piece.text) || !/\w$/.test(host.text)
}

function withoutAnnotations(pieces: readonly PdfLine[]): PdfLine[] {
  const largest = Math.max(...new Set(pieces.map(({ size }) => Math.ceil(size))))
  const sorted = pieces.toSorted((a, b) => a.level - b.level)
  const dropped = new Set(
    sorted.filter((piece, index) => {
      if (piece.size > SMALL * largest || !(KANA.test(piece.text) || NOTE_MARK.test(piece.text))) return false
      const near = sorted.slice(index, index + NEIGHBOURS)
      return near.some((host) => annotates(piece, host))
    }),
  )
  return pieces.filter((piece) => !dropped.has(piece))
}

export function pageOf(
  all: readonly Item[],
  [left = 0, bottom = 0, right = 0, top = 0]: readonly number[],
): Page {
  const items = all.filter(({ str }) => str.trim() !== '')
  const vertical = isVertical(items)
  const lines: PdfLine[] = []
  let last: PdfLine | undefined
  for (const piece of withoutAnnotations(items.map((item) => pieceOf(item, vertical)))) {
    // Bold type may be faked by drawing the text twice.
    const isDoubled =
      piece.text === last?.text &&
      Math.hypot(piece.start - last.start, piece.level - last.level) < piece.size / 8
    last = piece
    if (isDoubled) continue
    const line = lines.at(-1)
    const em = Math.max(piece.size, line?.size ?? 0)
    const gap = (piece.start - (line?.end ?? Infinity)) / em
    if (!line || Math.abs(piece.level - line.level) > 0.75 * em || gap < -1.5 || gap > 2.5) {
      lines.push({ ...piece })
      continue
    }
    const isLatin = LATIN.test(line.text.at(-1)!) && LATIN.test(piece.text[0]!)
    // Latin letters are often set larger than the Japanese around them.
    if (JAPANESE.test(piece.text) && (piece.size > line.size || !JAPANESE.test(line.text)))
      line.size = piece.size
    line.text += gap > (isLatin ? 0.15 : 0.9) ? ` ${piece.text}` : piece.text
    line.end = piece.end
  }
  for (const line of lines) line.text = foldRadicals(line.text).replace(VERTICAL_FORMS, horizontalForm)
  const first = lines.reduce((least, { start }) => Math.min(least, start), Infinity)
  return { lines, margin: (vertical ? -(top + bottom) : left + right) - first }
}

/** NFKC gives ASCII for the brackets and marks that Japanese writes in full width. */
const horizontalForm = (form: string) =>
  form.normalize('NFKC').replace(/^[!-~]$/, (narrow) => String.fromCharCode(narrow.charCodeAt(0) + 0xfee0))
