import { IntList } from './int-list'

/** Many short texts, kept as one string, which gives the garbage collector no work. */
export class TextList {
  private joined = ''
  private readonly ends = new IntList()

  constructor(texts: readonly string[] = []) {
    this.add(texts)
  }

  add(texts: readonly string[]): void {
    let end = this.joined.length
    for (const text of texts) this.ends.push((end += text.length))
    this.joined += texts.join('')
  }

  at(position: number): string {
    return this.joined.slice(position === 0 ? 0 : this.ends.at(position - 1), this.ends.at(position))
  }
}
