const PIECE_BYTES = 1 << 20
const ZERO = '0'.charCodeAt(0)
const MINUS = '-'.charCodeAt(0)
const QUOTE = '"'.charCodeAt(0)
const BACKSLASH = '\\'.charCodeAt(0)
const POINT = Buffer.from('.')
const POWERS_OF_TEN = Float64Array.from({ length: 11 }, (_, power) => 10 ** power)
/** Up to this many bytes are copied sooner one by one than by a call. */
const FEW_BYTES = 8

const viewOf = (bytes: Buffer) => new DataView(bytes.buffer)

/** Texts that are written again and again, side by side, so that the common ones stay in the processor's cache. */
export class Snippets {
  private bytes = Buffer.allocUnsafeSlow(1 << 12)
  view = viewOf(this.bytes)
  private end = 0

  /** Returns where it starts, which is never 0. Its length is in the four bytes before that. */
  add(text: string): number {
    const start = this.end + 4
    const needed = start + 3 * text.length + 4
    if (needed > this.bytes.length) {
      const larger = Buffer.allocUnsafeSlow(2 * needed)
      larger.set(this.bytes)
      this.view = viewOf((this.bytes = larger))
    }
    this.end = start + this.bytes.write(text, start)
    this.view.setInt32(start - 4, this.end - start, true)
    return start
  }
}

/** Collects UTF-8 in large pieces. Copying bytes that were encoded once is several times faster than joining strings. */
export class ByteOutput {
  private readonly pieces: Uint8Array<ArrayBuffer>[] = []
  private piece = Buffer.allocUnsafeSlow(PIECE_BYTES)
  private view = viewOf(this.piece)
  private length = 0

  addBytes(bytes: Uint8Array): void {
    this.makeRoom(bytes.length)
    const { piece, length } = this
    if (bytes.length > FEW_BYTES) piece.set(bytes, length)
    else for (let at = 0; at < bytes.length; at++) piece[length + at] = bytes[at]!
    this.length += bytes.length
  }

  addSnippet({ view: source }: Snippets, start: number): void {
    const size = source.getInt32(start - 4, true)
    // Four bytes go at a time, so up to three more are copied, and later overwritten.
    this.makeRoom(size + 3)
    const { view, length } = this
    for (let at = 0; at < size; at += 4) view.setInt32(length + at, source.getInt32(start + at, true), true)
    this.length += size
  }

  addText(text: string): void {
    this.makeRoom(3 * text.length)
    this.length += this.piece.write(text, this.length)
  }

  /** As a JSON string. Short plain ones, such as ids, are copied sooner here than by a call. */
  addJsonText(text: string): void {
    this.makeRoom(text.length + 2)
    const { piece, length } = this
    for (let at = 0; at < text.length; at++) {
      const unit = text.charCodeAt(at)
      if (unit < 0x20 || unit > 0x7e || unit === QUOTE || unit === BACKSLASH)
        return this.addText(JSON.stringify(text))
      piece[length + 1 + at] = unit
    }
    piece[length] = piece[length + 1 + text.length] = QUOTE
    this.length += text.length + 2
  }

  /** From 0 to 2³¹ − 1, with zeros before it up to `width` digits. */
  addWholeNumber(value: number, width = 1): void {
    let digits = width
    while (value >= POWERS_OF_TEN[digits]!) digits++
    this.makeRoom(digits)
    const { piece, length } = this
    for (let at = length + digits - 1, left = value | 0; at >= length; at--) {
      const tens = (left / 10) | 0
      piece[at] = ZERO + left - 10 * tens
      left = tens
    }
    this.length += digits
  }

  /** A finite number with twelve decimals, several times faster than `toFixed`. */
  addDecimal(value: number): void {
    const trillionths = Math.round(Math.abs(value) * 1e12)
    if (!Number.isSafeInteger(trillionths)) return this.addText(value.toFixed(12))
    const millionths = Math.floor(trillionths / 1e6)
    const whole = Math.floor(millionths / 1e6)
    this.makeRoom(1)
    this.piece[this.length] = MINUS
    this.length += +(value < 0)
    this.addWholeNumber(whole)
    this.addBytes(POINT)
    this.addWholeNumber(millionths - whole * 1e6, 6)
    this.addWholeNumber(trillionths - millionths * 1e6, 6)
  }

  /** Each piece has a buffer of its own, so that it can be handed to another thread. */
  finish(): Uint8Array<ArrayBuffer>[] {
    return [...this.pieces, this.piece.subarray(0, this.length)]
  }

  private makeRoom(bytes: number): void {
    if (this.length + bytes <= this.piece.length) return
    this.pieces.push(this.piece.subarray(0, this.length))
    this.piece = Buffer.allocUnsafeSlow(Math.max(PIECE_BYTES, bytes))
    this.view = viewOf(this.piece)
    this.length = 0
  }
}
