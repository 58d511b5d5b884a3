import { UserError } from '../../engine/user-error'

// The counts of a corpus as bytes: a list of strings, then unsigned numbers of seven bits a byte (LEB128).

const damagedCorpus = () =>
  new UserError(
    'the corpus stored in the project is damaged; restore a backup',
    'プロジェクト内のコーパスが壊れています。バックアップから復元してください',
  )

export class Packer {
  private bytes = Buffer.allocUnsafe(1 << 12)
  private length = 0

  number(value: number): void {
    if (this.length + 5 > this.bytes.length) this.bytes = Buffer.concat([this.bytes], 2 * this.bytes.length)
    for (; value > 0x7f; value >>>= 7) this.bytes[this.length++] = (value & 0x7f) | 0x80
    this.bytes[this.length++] = value
  }

  finish(strings: readonly string[]): Buffer {
    const json = Buffer.from(JSON.stringify(strings), 'utf16le')
    const size = Buffer.alloc(4)
    size.writeUInt32LE(json.length)
    return Buffer.concat([size, json, this.bytes.subarray(0, this.length)])
  }
}

/** A project may come from anyone, so nothing read is trusted. */
export class Unpacker {
  readonly strings: string[]
  /** The offset of the next number. */
  at: number

  constructor(private readonly bytes: Buffer) {
    try {
      this.at = 4 + bytes.readUInt32LE()
      this.strings = JSON.parse(bytes.toString('utf16le', 4, this.at)) as string[]
      if (this.strings.some((text) => typeof text !== 'string')) throw damagedCorpus()
    } catch {
      throw damagedCorpus()
    }
  }

  get isDone(): boolean {
    return this.at >= this.bytes.length
  }

  skip(numbers: number): void {
    const { bytes } = this
    while (numbers > 0 && this.at < bytes.length) if (bytes[this.at++]! < 0x80) numbers--
  }

  number(below = 2 ** 31): number {
    let value = 0
    for (let shift = 0; shift < 32 && this.at < this.bytes.length; shift += 7) {
      const byte = this.bytes[this.at++]!
      value |= (byte & 0x7f) << shift
      if (byte < 0x80 && value >= 0 && value < below) return value
      if (byte < 0x80) break
    }
    throw damagedCorpus()
  }
}
