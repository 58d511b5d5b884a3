import type { Sentence } from '../text/running-text'
import { NO_KEY } from '../text/triples'

/** Numbers strings from 0, in the order in which they are first seen. */
export class Interner {
  readonly texts: string[] = []
  private readonly ids = new Map<string, number>()

  idOf(text: string): number {
    let id = this.ids.get(text)
    if (id === undefined) {
      const own = detached(text)
      this.ids.set(own, (id = this.texts.push(own) - 1))
    }
    return id
  }
}

/** A copy. V8 makes a slice a view of its parent, so a kept sentence would keep its whole chunk alive. */
export const detached = (text: string) => ` ${text}`.slice(1)

/** Works out a number for each word once. It goes by the parser's key, so that most words need no string. */
export class WordCache {
  /** 1 + the number, or 0. */
  private readonly byKey: Int32Array
  private readonly bySpelling = new Map<string, number>()

  constructor(
    keyCount: number,
    private readonly numberFor: (word: string) => number,
  ) {
    this.byKey = new Int32Array(keyCount)
  }

  known(key: number): number | undefined {
    const stored = key === NO_KEY ? 0 : this.byKey[key]!
    return stored === 0 ? undefined : stored - 1
  }

  learn(key: number, word: string): number {
    if (key !== NO_KEY) return (this.byKey[key] = 1 + this.numberFor(word)) - 1
    let number = this.bySpelling.get(word)
    if (number === undefined) this.bySpelling.set(detached(word), (number = this.numberFor(word)))
    return number
  }
}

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
