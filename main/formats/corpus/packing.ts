import type { Interner } from '../../engine/corpus/interner'
import { SAMPLE_SIZES, Tally, type TallyName, type VisitSample } from '../../engine/corpus/tally'
import type { TripleTable } from '../../engine/corpus/triple-table'
import { UserError } from '../../engine/user-error'

// The counts of a corpus as bytes: a list of strings, then unsigned numbers of seven bits a byte (LEB128).

export const damagedCorpus = () =>
  new UserError(
    'the corpus stored in the project is damaged; restore a backup',
    'プロジェクト内のコーパスが壊れています。バックアップから復元してください',
  )

class Packer {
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
class Unpacker {
  readonly strings: string[]
  private at: number

  constructor(private readonly bytes: Buffer) {
    try {
      this.at = 4 + bytes.readUInt32LE()
      this.strings = (JSON.parse(bytes.toString('utf16le', 4, this.at)) as unknown[]).map((text) =>
        typeof text === 'string' ? text : '',
      )
    } catch {
      throw damagedCorpus()
    }
  }

  get isDone(): boolean {
    return this.at >= this.bytes.length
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

/** Every count comes before any sample, so that the counts can be read alone. */
export function packTally(tally: Tally, { withSamples = true, keys = [...tally.keys.keys()] } = {}): Buffer {
  const packer = new Packer()
  const rows = keys.map((key) => tally.keys.get(key)!)
  for (const row of rows) {
    packer.number(tally.count(row))
    packer.number(tally.finalCount(row))
  }
  const packSample: VisitSample = (rank, sentence, span) => {
    packer.number(rank)
    packer.number(sentence)
    packer.number(span)
  }
  for (const row of withSamples ? rows : []) {
    packer.number(tally.sampled(row))
    tally.forEachSample(row, packSample)
  }
  return packer.finish(keys)
}

type ReadCounts<Row> = (key: string, count: number, finalCount: number) => Row

const countsIn = <Row>(unpacker: Unpacker, read: ReadCounts<Row>) =>
  unpacker.strings.map((key) => read(key, unpacker.number(), unpacker.number()))

export const unpackCounts = <Row>(bytes: Buffer, read: ReadCounts<Row>) =>
  bytes.length === 0 ? [] : countsIn(new Unpacker(bytes), read)

export function unpackTally(bytes: Buffer, name: TallyName): Tally {
  const tally = new Tally(SAMPLE_SIZES[name])
  if (bytes.length === 0) return tally
  const unpacker = new Unpacker(bytes)
  const rows = countsIn(unpacker, (key, count, finalCount) => {
    const row = tally.rowOf(key)
    tally.addCounts(row, count, finalCount)
    return row
  })
  for (const row of unpacker.isDone ? [] : rows) {
    const size = unpacker.number(tally.sampleSize + 1)
    tally.reserve(row, size + tally.sampled(row))
    for (let left = size; left > 0; left--)
      tally.offer(row, unpacker.number(), unpacker.number(), unpacker.number())
  }
  return tally
}

/** The bytes carry the words that they use, so they can be moved to another project as they are. */
export function packTriples(table: TripleTable, words: readonly string[]): Buffer {
  const packer = new Packer()
  const used: string[] = []
  const places = new Int32Array(words.length)
  const packWord = (id: number) => packer.number((places[id] ||= used.push(words[id]!)) - 1)
  table.forEach((n, c, v, count) => {
    packWord(n)
    packWord(c)
    packWord(v)
    packer.number(count)
  })
  return packer.finish(used)
}

export function unpackTriplesInto(table: TripleTable, words: Interner, bytes: Buffer): void {
  const unpacker = new Unpacker(bytes)
  const ids = Int32Array.from(unpacker.strings, (word) => words.idOf(word))
  const word = () => ids[unpacker.number(ids.length)]!
  while (!unpacker.isDone) table.add(word(), word(), word(), unpacker.number() || 1)
}
