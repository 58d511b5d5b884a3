import { continues, type LineLayout } from './line-layout'
import { splitSentences } from './sentences'

export interface Sentence {
  /** As written, less the line breaks inside it. */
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
  private lineStarts: number[] = []
  private sentences: Sentence[] = []

  constructor(private readonly layout: LineLayout) {}

  /** The sentences that these lines complete. */
  add(lines: readonly string[], firstLine: number): Sentence[] {
    for (let index = 0; index < lines.length; index++) {
      const line = lines[index]!
      if (this.goesOnWith(line)) this.extend(line.trim())
      else this.begin(line, firstLine + index)
      this.previous = line
    }
    return this.sentences.splice(0)
  }

  /** The sentences still held back. */
  finish(): Sentence[] {
    return this.add([''], 0)
  }

  private goesOnWith(line: string): boolean {
    if (this.passage === '') return false
    if (this.passage.length > LONG_PASSAGE * (this.previous.endsWith('。') ? 1 : 64)) return false
    return continues(this.layout, this.opening, this.previous, line)
  }

  private extend(text: string): void {
    if (/[!-~]\s*$/.test(this.previous) && /^[!-~]/.test(text)) this.passage += ' '
    this.lineStarts.push(this.passage.length)
    this.passage += text
  }

  private begin(line: string, lineNumber: number): void {
    let linesPassed = 0
    splitSentences(this.passage, (text, offset) => {
      while (linesPassed < this.lineStarts.length && this.lineStarts[linesPassed]! <= offset) linesPassed++
      this.sentences.push({ text, line: this.firstLine + linesPassed })
    })
    this.passage = line.trim()
    this.opening = line
    this.firstLine = lineNumber
    if (this.lineStarts.length > 0) this.lineStarts = []
  }
}
