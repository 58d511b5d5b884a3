const PIECE_BYTES = 1 << 20
const ZERO = '0'.charCodeAt(0)

/** Collects UTF-8 in large pieces. Copying bytes that were encoded once is several times faster than joining strings. */
export class ByteOutput {
  private readonly pieces: Uint8Array<ArrayBuffer>[] = []
  private piece = Buffer.allocUnsafeSlow(PIECE_BYTES)
  private length = 0

  addBytes(bytes: Uint8Array): void {
    this.makeRoom(bytes.length)
    this.piece.set(bytes, this.length)
    this.length += bytes.length
  }

  addText(text: string): void {
    this.makeRoom(3 * text.length)
    this.length += this.piece.write(text, this.length)
  }

  addWholeNumber(value: number): void {
    if (value >= 10) this.addWholeNumber((value / 10) | 0)
    this.makeRoom(1)
    this.piece[this.length++] = ZERO + (value % 10)
  }

  /** Each piece has a buffer of its own, so that it can be handed to another thread. */
  finish(): Uint8Array<ArrayBuffer>[] {
    return [...this.pieces, this.piece.subarray(0, this.length)]
  }

  private makeRoom(bytes: number): void {
    if (this.length + bytes <= this.piece.length) return
    this.pieces.push(this.piece.subarray(0, this.length))
    this.piece = Buffer.allocUnsafeSlow(Math.max(PIECE_BYTES, bytes))
    this.length = 0
  }
}
