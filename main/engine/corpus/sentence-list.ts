import type { Sentence } from '../text/running-text'

const PAGE_SIZE = 256

/** Sentences by number. Each full page is one string, which frees the texts that they were slices of. */
export class SentenceList {
  private readonly pages: string[] = []
  private open: string[] = []
  /** Where each sentence ends in its page. */
  private readonly ends: number[] = []
  private readonly lines: number[] = []

  get size(): number {
    return this.lines.length
  }

  add({ text, line }: Sentence): number {
    this.ends.push((this.open.length > 0 ? this.ends[this.ends.length - 1]! : 0) + text.length)
    if (this.open.push(text) === PAGE_SIZE) {
      this.pages.push(this.open.join(''))
      this.open = []
    }
    return this.lines.push(line) - 1
  }

  lineOf(id: number): number {
    return this.lines[id]!
  }

  get(id: number): Sentence {
    const [page, place] = [this.pages[Math.floor(id / PAGE_SIZE)], id % PAGE_SIZE]
    const text =
      page === undefined ? this.open[place]! : page.slice(place > 0 ? this.ends[id - 1] : 0, this.ends[id])
    return { text, line: this.lines[id]! }
  }
}
