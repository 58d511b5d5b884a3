import { NO_KEY } from '../text/triples'
import { detached } from './interner'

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
