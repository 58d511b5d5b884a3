// Text that looks the same is searched the same: NFD, half-width kana, the radicals that PDFs put in place
// of kanji, and invisible marks. Unlike NFKC, folding leaves the width of letters, digits and signs alone.
const HALF_WIDTH = /[\uff61-\uff9f]/g
const RADICAL = /[\u2e80-\u2ef3\u2f00-\u2fd5]/g
/** NFKC leaves the CJK Radicals Supplement alone. These are Unicode's Equivalent_Unified_Ideograph, from U+2E80. */
const SUPPLEMENT = Array.from(
  '⺀厂乛乚乙亻冂𠘨刀刂卜㔾小小兀尣尢𡯂巳幺彑𫜹忄心扌攵⺚旡日月歺母民氵氺灬爫爫丬牛' +
    '犭王𤴔目示礻𥫗糹纟罓罒㓁冗𦉫羊𦍌𦍋耂肀聿肉𦥑艹艹艹虎衤覀西见角𧢲讠贝𧾷车辶辶辶邑' +
    '钅長镸长门𨸏阝雨青韦页风飞食𩙿飠饣𩠐马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀龟',
)
/** NFKC gives the old form of these, where Japanese fonts draw the radical as the everyday kanji. */
const JAPANESE_FORMS: Record<string, string> = { '\u2f3e': '戸', '\u2fca': '黒', '\u2fad': '青' }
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
const [STABLE, NO_SPACE] = [1, 2]
const traits = new Uint8Array(0x10000).fill(NO_SPACE)
for (const [first, last] of STABLE_RANGES) traits.fill(STABLE | NO_SPACE, first, last + 1)
traits[0x20] = traits[0x3000] = STABLE

const kanjiOf = (radical: string) =>
  SUPPLEMENT[radical.charCodeAt(0) - 0x2e80] ?? JAPANESE_FORMS[radical] ?? radical.normalize('NFKC')

export const foldRadicals = (text: string) => text.replace(RADICAL, kanjiOf)

const JAPANESE = '[\u2e80-\u2fd5\u3001-\u30ff\u3400-\u9fff\uff01-\uff9f]'
/** Spaces between two Japanese characters, such as OCR leaves. */
const GAP = new RegExp(`(?<=${JAPANESE})[ \u3000]+(?=${JAPANESE})`, 'g')
const JAPANESE_CHARACTER = new RegExp(JAPANESE, 'g')

export const hasGap = (text: string) => text.search(GAP) >= 0
export const closeGaps = (text: string) => text.replace(GAP, '')

const SPACE_BY_JAPANESE = new RegExp(
  `(?<=${JAPANESE})[ \\u3000]+|(?<![ \\u3000]|^)[ \\u3000]+(?=${JAPANESE})`,
  'g',
)
/** For a text that is spaced out, in which even 2 月 was one word. Indents stay. */
export const closeUp = (text: string) => text.replace(SPACE_BY_JAPANESE, '')

/** Whether spaces stand between most words or characters. People who space their phrases use far fewer. */
export function isSpacedOut(text: string): boolean {
  const gaps = /[ \u3000]/.test(text) ? text.match(GAP) : null
  return gaps !== null && gaps.length > 0.35 * text.match(JAPANESE_CHARACTER)!.length
}

/** The clean spelling of a text, as lemmas have it. */
export const foldText = (text: string) =>
  foldRadicals(text)
    .replace(INVISIBLE, '')
    .replace(HALF_WIDTH, (character) => character.normalize('NFKC'))
    .normalize('NFC')

/** A text as folded characters, each knowing its place in the text as written. Its buffers are reused. */
export class FoldedText {
  text = ''
  length = 0
  codePoints = new Int32Array(256)
  /** Whether each character is one unchanged UTF-16 unit, so that no offsets are needed. */
  isPlain = true
  hasSpace = false
  /** Whether its gaps count for nothing, so that a word may run across one. */
  isMended = false
  private unitOffsets: number[] = []
  private pointOffsets: number[] = []

  read(text: string): void {
    this.text = text
    if (text.length > this.codePoints.length) this.codePoints = new Int32Array(2 * text.length)
    const { codePoints } = this
    let shared = STABLE | NO_SPACE
    for (let i = 0; i < text.length; i++) {
      const unit = text.charCodeAt(i)
      codePoints[i] = unit
      shared &= traits[unit]!
    }
    this.length = text.length
    this.isPlain = (shared & STABLE) !== 0
    this.hasSpace = (shared & NO_SPACE) === 0
    this.isMended = false
    if (!this.isPlain) this.fold()
  }

  /** Leaves only the characters outside gaps, to be searched, and gives the index that each had. Then `reopen`. */
  close(): number[] {
    const kept: number[] = []
    let index = 0
    const keepUpTo = (unit: number) => {
      for (; index < this.length && this.unitOffset(index) < unit; index++) kept.push(index)
    }
    for (const gap of this.text.matchAll(GAP)) {
      keepUpTo(gap.index)
      index += gap[0].length
    }
    keepUpTo(Infinity)
    kept.forEach((from, to) => (this.codePoints[to] = this.codePoints[from]!))
    this.length = kept.length
    return kept
  }

  reopen(isMended: boolean): void {
    this.read(this.text)
    if (!isMended) return
    if (this.isPlain) this.fold()
    this.isPlain = false
    this.isMended = true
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
    if (this.isPlain) return this.text.slice(from, to)
    const folded = foldText(this.written(from, to))
    return this.isMended ? closeGaps(folded) : folded
  }

  /** Each cluster is searched as the first character of its folded form, so no token ends inside one. */
  private fold(): void {
    this.unitOffsets = []
    this.pointOffsets = []
    this.length = 0
    let points = 0
    for (const { 0: cluster, index } of this.text.matchAll(CLUSTER)) {
      const isUnchanged = cluster.length === 1 && traits[cluster.charCodeAt(0)]! & STABLE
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
