// Text that looks the same is searched the same: NFD, half-width kana, the radicals that PDFs put in place
// of kanji, and invisible marks. Unlike NFKC, folding leaves the width of letters, digits and signs alone.
const COMPATIBLE = /[\u2f00-\u2fd5\uff61-\uff9f]/g
const INVISIBLE = /[\u00ad\u200b\u2060\ufeff\p{Variation_Selector}]/gu
/** A character and whatever combines with it. The bound keeps normalising linear on a flood of marks. */
const CLUSTER = /.[\p{M}\u1160-\u11ff\uff9e\uff9f\u00ad\u200b\u2060\ufeff]{0,30}/gsu

/** Blocks that folding never changes, which cover nearly all Japanese text. */
const STABLE_RANGES = [
  [0x0000, 0x00ac],
  [0x00ae, 0x02ff],
  [0x2010, 0x205f],
  [0x2190, 0x22ff],
  [0x2460, 0x27ff],
  [0x3000, 0x3029],
  [0x3030, 0x3098],
  [0x309b, 0x9fff],
  [0xff01, 0xff60],
] as const
const isStable = new Uint8Array(0x10000)
for (const [first, last] of STABLE_RANGES) isStable.fill(1, first, last + 1)

/** The clean spelling of a text, as lemmas have it. */
export const foldText = (text: string) =>
  text
    .replace(INVISIBLE, '')
    .replace(COMPATIBLE, (character) => character.normalize('NFKC'))
    .normalize('NFC')

/** A text as folded characters, each knowing its place in the text as written. Its buffers are reused. */
export class FoldedText {
  text = ''
  length = 0
  codePoints = new Int32Array(256)
  /** Whether each character is one unchanged UTF-16 unit, so that no offsets are needed. */
  isPlain = true
  private unitOffsets: number[] = []
  private pointOffsets: number[] = []

  read(text: string): void {
    this.text = text
    if (text.length > this.codePoints.length) this.codePoints = new Int32Array(2 * text.length)
    const { codePoints } = this
    let stable = 1
    for (let i = 0; i < text.length; i++) {
      const unit = text.charCodeAt(i)
      codePoints[i] = unit
      stable &= isStable[unit]!
    }
    this.length = text.length
    this.isPlain = stable === 1
    if (!this.isPlain) this.fold()
  }

  /** Where a folded character starts in the text as written, in code points. `length` gives the end. */
  pointOffset(index: number): number {
    return this.isPlain ? index : this.pointOffsets[index]!
  }

  /** The same in UTF-16 units, for `slice`. */
  unitOffset(index: number): number {
    return this.isPlain ? index : this.unitOffsets[index]!
  }

  written(from: number, to: number): string {
    return this.text.slice(this.unitOffset(from), this.unitOffset(to))
  }

  folded(from: number, to: number): string {
    return this.isPlain ? this.text.slice(from, to) : foldText(this.written(from, to))
  }

  /** Each cluster is searched as the first character of its folded form, so no token ends inside one. */
  private fold(): void {
    this.unitOffsets = []
    this.pointOffsets = []
    this.length = 0
    let points = 0
    for (const { 0: cluster, index } of this.text.matchAll(CLUSTER)) {
      const isUnchanged = cluster.length === 1 && isStable[cluster.charCodeAt(0)]
      this.codePoints[this.length++] = ((isUnchanged ? cluster : foldText(cluster)) || ' ').codePointAt(0)!
      this.unitOffsets.push(index)
      this.pointOffsets.push(points)
      points += isUnchanged ? 1 : Array.from(cluster).length
    }
    this.unitOffsets.push(this.text.length)
    this.pointOffsets.push(points)
  }
}

/** Full-width letters, digits and signs as plain ones, and half-width kana as full. Unlike NFKC, it keeps ① and ㈱. */
export const foldWidth = (text: string) =>
  text.replace(/[\u3000\uff01-\uffe6]+/g, (wide) => wide.normalize('NFKC')).normalize()

/** The same for all spellings of a label. Spreadsheets and pandas add `.0` at will, but 1 and 001 are two labels. */
export const labelKey = (label: string) => foldWidth(label).replace(/^(-?\d+)\.0+$/, '$1')

/** A spreadsheet turns the id 007 into 7, and pandas into 7.0. */
export const idKey = (id: string) => labelKey(id).replace(/^0+(?=\d+$)/, '')
