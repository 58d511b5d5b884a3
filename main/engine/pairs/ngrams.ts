import { withRoom } from '../int-list'
import { mix32 } from '../random'

/** A text as numbers, one for each character or word. */
export type Symbols = readonly number[]

/**
 * Counts the n-grams of a few texts, one order after another. An n-gram is numbered by the number of its
 * first n - 1 symbols and its last symbol, so no string is built and no two n-grams are confused.
 */
export class NgramCounter {
  /** How many different n-grams of the current order the texts hold between them. */
  distinct = 0
  private order = 0
  private texts: readonly Symbols[] = []
  private mask = 0
  private filled = 0
  /** For each position in the texts, the number of the n-gram that starts there. */
  private numbers: Int32Array = new Int32Array(0)
  /** A hash table of three values a slot: the prefix, the last symbol, and the n-gram's number plus one. */
  private slots: Int32Array = new Int32Array(0)
  private counts: Int32Array = new Int32Array(0)

  /** Forgets the last texts. `nextOrder` then counts unigrams. */
  start(texts: readonly Symbols[]): void {
    let length = 1
    for (const text of texts) length += text.length
    this.texts = texts
    this.order = 0
    this.mask = 2 ** (33 - Math.clz32(length)) - 1
    this.numbers = withRoom(this.numbers, length).fill(0, 0, length)
    this.slots = withRoom(this.slots, 3 * (this.mask + 1))
    this.counts = withRoom(this.counts, length * texts.length)
  }

  nextOrder(): void {
    const { texts, numbers, slots, counts, mask } = this
    const last = this.order++
    counts.fill(0, 0, this.filled)
    slots.fill(0, 0, 3 * (mask + 1))
    let [distinct, offset] = [0, 0]
    for (let text = 0; text < texts.length; text++) {
      const symbols = texts[text]!
      for (let at = 0; at + last < symbols.length; at++) {
        const prefix = numbers[offset + at]!
        const symbol = symbols[at + last]!
        let slot = mix32(Math.imul(prefix, 0x9e3779b1) ^ symbol) & mask
        while (slots[3 * slot + 2] !== 0 && (slots[3 * slot] !== prefix || slots[3 * slot + 1] !== symbol))
          slot = (slot + 1) & mask
        if (slots[3 * slot + 2] === 0) {
          slots[3 * slot] = prefix
          slots[3 * slot + 1] = symbol
          slots[3 * slot + 2] = ++distinct
        }
        const ngram = (numbers[offset + at] = slots[3 * slot + 2]! - 1)
        counts[ngram * texts.length + text]!++
      }
      offset += symbols.length
    }
    this.distinct = distinct
    this.filled = distinct * texts.length
  }

  /** How often the n-gram, numbered below `distinct`, occurs in one of the texts. */
  count(ngram: number, text: number): number {
    return this.counts[ngram * this.texts.length + text]!
  }

  /** How many n-grams of the current order a text has, with repeats. */
  total(text: number): number {
    return Math.max(0, this.texts[text]!.length - this.order + 1)
  }
}
