// Tells a line break inside a sentence from one between sentences, by how the whole text is laid out.
import { closeUp, isSpacedOut } from './folding'
import { splitSentences } from './sentences'

type Measure = (line: string) => number

export interface LineLayout {
  /** Where a program broke the lines at a fixed width. */
  wrap?: { width: number; measure: Measure }
  /** Sentences end in 。 and lines may not: there are paragraphs, or breaks after commas and particles. */
  isProse: boolean
  /** A blank line follows nearly every line, so that one alone need not end a paragraph. */
  isDoubleSpaced?: boolean
  /** OCR or a word splitter has put spaces between the words or characters. */
  isSpacedOut?: boolean
}

/** Line-breaking rules move up to two characters to the next line. */
const WRAP_SLACK = 2
const MIN_WRAP_CHARACTERS = 8
const CHARACTERS_SAMPLED = 20_000

export const CLOSED = /[。｡．！？.!?][」』）)]*\s*$/
export const HAS_FULL_STOP = /[。｡．]/
/** How a sentence written without its 。 tends to end. */
export const FINAL_SHAPE = /[うくぐすつぬぶむるただいんねよか」）]\s*$/
const FINISHED = /(?:[たすだねよ]|ません)\s*$/
export const DANGLING = /[、，をがにはのへ]\s*$/
const CONTINUING = /^(?:[をにのがへ、，。）」ーっゃゅょ]|[はでとも][^ぁ-ん]|[及並]び|又は|若しくは)/
/** No paragraph starts so. */
const NEVER_FIRST = /^[を、，。）」っゃゅょ]/
export const LIST_ITEM = /^\s*(?:[*+\-・●○■□◆※]|(?:\d+[.)])+|\(\d+\))\s/
const INDENTED = /^\s/

const characters: Measure = (line) => line.length
/** In full-width characters: ASCII, accented letters and half-width kana count half. */
const columns: Measure = (line) => line.length - (line.match(/[ -\u024f｡-ﾟ]/g)?.length ?? 0) / 2

const isBlank = (line: string) => line.trim() === ''
const widthOf = (line: string, measure: Measure) => measure(line.trimEnd().normalize('NFC'))

/** Judges from the first lines of a text. */
export function layoutOf(lines: readonly string[]): LineLayout {
  const sample = lines.join('\n').slice(0, CHARACTERS_SAMPLED)
  return isSpacedOut(sample) ? { ...breaksOf(lines.map(closeUp)), isSpacedOut: true } : breaksOf(lines)
}

function breaksOf(lines: readonly string[]): LineLayout {
  const written = lines.filter((line) => !isBlank(line))
  const shareOf = (pattern: RegExp) => written.filter((line) => pattern.test(line)).length / written.length
  if (!(shareOf(HAS_FULL_STOP) >= 0.05)) return { isProse: false }
  const isWritten = (index: number) => !isBlank(lines[index] ?? '')
  const adjacent = lines.filter((_, index) => isWritten(index) && isWritten(index + 1)).length
  if (adjacent < written.length / 10) {
    const closedUp = lines.filter((_, index) => isWritten(index) || !isWritten(index - 1))
    const wrap = wrapOf(closedUp, written)
    if (wrap || shareOf(DANGLING) > 0.2) return { wrap, isProse: true, isDoubleSpaced: true }
  }
  const wrap = wrapOf(lines, written)
  const hasParagraphs = written.length < lines.length * 0.95 || shareOf(INDENTED) > 0.05
  return { wrap, isProse: wrap !== undefined || hasParagraphs || shareOf(DANGLING) > 0.2 }
}

/** A text is wrapped if most lines that stop in mid-sentence stop at its right margin. */
function wrapOf(lines: readonly string[], written: readonly string[]): LineLayout['wrap'] {
  const breaks = lines
    .map((line, index) => ({ line, next: lines[index + 1] ?? '' }))
    .filter(({ line, next }) => !isBlank(line) && !isBlank(next) && !CLOSED.test(line))
  // Where the sample cannot tell them apart, counting characters joins the lines of either kind of wrapping.
  const [best] = [characters, columns]
    .map((measure) => {
      const widths = written.map((line) => widthOf(line, measure)).sort((a, b) => b - a)
      // A few lines overshoot: a URL or a table cannot be wrapped.
      const wrap = { measure, width: widths[Math.floor(widths.length / 20)]! }
      return { wrap, full: breaks.filter(({ line, next }) => isFull(wrap, line, next)) }
    })
    .sort((a, b) => b.full.length - a.full.length)
  const { wrap, full } = best!
  const inMidSentence = full.filter(({ line }) => !FINAL_SHAPE.test(line)).length
  const isWrapped = full.length >= breaks.length / 2 && inMidSentence > full.length / 3
  return isWrapped && wrap.width >= MIN_WRAP_CHARACTERS ? wrap : undefined
}

function isFull({ width, measure }: NonNullable<LineLayout['wrap']>, line: string, next: string): boolean {
  const movedWord = /^\s*([!-~]*)/.exec(next)![1]!
  return widthOf(line, measure) + measure(movedWord) >= width - WRAP_SLACK
}

/** Whether `next` carries on from `line`. `opening` is the line with which their passage began. */
function continues({ wrap, isProse }: LineLayout, opening: string, line: string, next: string): boolean {
  if (!isProse || isBlank(next) || LIST_ITEM.test(next)) return false
  if (wrap && isFull(wrap, line, next)) return true
  if (CLOSED.test(line)) return false
  if (DANGLING.test(line)) return !next.startsWith('　') || line.startsWith('　')
  if (FINISHED.test(line)) return false
  // Where an indent marks each paragraph, a bracket at the margin is not the start of one.
  return CONTINUING.test(next) || (opening.startsWith('　') && next.startsWith('（'))
}

/** The same where one blank line lies between them, as in double spacing or at the end of a page. */
function continuesAfterBlank(layout: LineLayout, opening: string, line: string, next: string): boolean {
  const { wrap, isDoubleSpaced } = layout
  if (!continues(layout, opening, line, next)) return false
  if (isDoubleSpaced) return true
  if (CLOSED.test(line) || FINISHED.test(line)) return false
  return NEVER_FIRST.test(next) || (wrap !== undefined && isFull(wrap, line, next) && !next.startsWith('　'))
}

export interface Sentence {
  /** As written, less the line breaks inside it and the spaces of a text that is spaced out. */
  text: string
  /** The line of its source on which it starts, counted from 1. */
  line: number
}

/** A passage ends at the next line that ends a sentence once it is this long, to bound memory. */
const LONG_PASSAGE = 1 << 14

/** Turns lines into sentences, joining those that a line break cut. Lines may come in any number of batches. */
export class RunningText {
  private passage = ''
  private opening = ''
  private previous = ''
  private firstLine = 0
  /** Where each line after the first starts in the passage. */
  private lineStarts: { offset: number; line: number }[] = []
  private isAfterBlank = false
  private sentences: Sentence[] = []

  constructor(private readonly layout: LineLayout) {}

  /** The sentences that these lines complete. */
  add(lines: readonly string[], firstLine: number): Sentence[] {
    for (let index = 0; index < lines.length; index++) this.take(lines[index]!, firstLine + index)
    return this.sentences.splice(0)
  }

  /** One line, whose sentences come with the next `add` or `finish`. Its format may know that it `carriesOn`. */
  take(written: string, lineNumber: number, carriesOn = false): void {
    const line = this.layout.isSpacedOut ? closeUp(written) : written
    if (!this.isAfterBlank && this.layout.isProse && isBlank(line)) return void (this.isAfterBlank = true)
    if (this.goesOnWith(line, carriesOn)) this.extend(line.trim(), lineNumber)
    else this.begin(line, lineNumber)
    this.previous = line
    this.isAfterBlank = false
  }

  /** The sentences still held back. */
  finish(): Sentence[] {
    return this.add(['', ''], 0)
  }

  private goesOnWith(line: string, carriesOn: boolean): boolean {
    if (this.passage === '') return false
    if (this.passage.length > LONG_PASSAGE * (this.previous.endsWith('。') ? 1 : 64)) return false
    const judge = this.isAfterBlank ? continuesAfterBlank : continues
    return carriesOn || judge(this.layout, this.opening, this.previous, line)
  }

  private extend(text: string, line: number): void {
    if (/[!-~]\s*$/.test(this.previous) && /^[!-~]/.test(text)) this.passage += ' '
    this.lineStarts.push({ offset: this.passage.length, line })
    this.passage += text
  }

  private begin(line: string, lineNumber: number): void {
    let linesPassed = 0
    splitSentences(this.passage, (text, offset) => {
      while (linesPassed < this.lineStarts.length && this.lineStarts[linesPassed]!.offset <= offset)
        linesPassed++
      this.sentences.push({
        text,
        line: linesPassed > 0 ? this.lineStarts[linesPassed - 1]!.line : this.firstLine,
      })
    })
    this.passage = line.trim()
    this.opening = line
    this.firstLine = lineNumber
    if (this.lineStarts.length > 0) this.lineStarts = []
  }
}

/** A line of a document whose format numbers its lines, and knows some of the breaks to be only wrapping. */
export interface DocumentLine extends Sentence {
  carriesOn?: boolean
}

/** The format and the layout of a file are judged by this many first lines. */
export const LINES_SAMPLED = 1000

export function sentencesOfLines(lines: readonly DocumentLine[]): Sentence[] {
  const head: string[] = []
  for (const { text, carriesOn } of lines.slice(0, LINES_SAMPLED))
    head.push(carriesOn ? (head.pop() ?? '') + text : text)
  const running = new RunningText(layoutOf(head))
  for (const { text, line, carriesOn } of lines) running.take(text, line, carriesOn)
  return running.finish()
}

/** The sentences of a text, each also as it is `written` there, from `offset` code points on. */
export function sentencesInPlace(passage: string): { text: string; written: string; offset: number }[] {
  const lines = passage.split(/\r\n?|[\n\u2028\u2029]/).map((text, line) => ({ text, line }))
  const places = Array.from(passage.matchAll(/\S/g), ({ index }) => index)
  const squeezed = (text: string) => text.replace(/\s+/g, '')
  const whole = squeezed(passage)
  let [searched, counted, offset] = [0, 0, 0]
  return sentencesOfLines(lines).map(({ text }) => {
    const found = whole.indexOf(squeezed(text), searched)
    searched = found + squeezed(text).length
    offset += Array.from(passage.slice(counted, places[found])).length
    counted = places[found]!
    return { text, written: passage.slice(counted, places[searched - 1]! + 1), offset }
  })
}
