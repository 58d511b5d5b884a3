import type { Interner } from '../../engine/corpus/strings'
import {
  SAMPLE_SIZES,
  SAMPLE_STRIDE,
  Tally,
  type TallyName,
  type VisitSample,
} from '../../engine/corpus/tally'
import type { TripleTable } from '../../engine/corpus/triple-table'
import { withRoom } from '../../engine/int-list'
import { UserError } from '../../engine/user-error'

// The counts of a corpus as bytes: a list of strings, then unsigned numbers of seven bits a byte (LEB128).

const damagedCorpus = () =>
  new UserError(
    'the corpus stored in the project is damaged; restore a backup',
    'プロジェクト内のコーパスが壊れています。バックアップから復元してください',
  )

export class Packer {
  private bytes = Buffer.allocUnsafe(1 << 8)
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

/** A screen asks for a key or two, and indexing them all costs as much as this many searches. */
const SEARCHES_BEFORE_INDEX = 16

/** Reads a packed tally in place, working out only what is asked for. Arrays are in the order of `keys`. */
export class PackedTally {
  readonly keys: readonly string[]
  readonly counts: Int32Array
  readonly finalCounts: Int32Array
  private readonly unpacker: Unpacker
  private searches = 0
  private places: Map<string, number> | undefined
  /** Where each key's samples start, as far as that has been needed. */
  private readonly sampleStarts: number[]

  /** No bytes stand for an empty tally. */
  constructor(bytes: Buffer) {
    this.unpacker = new Unpacker(bytes.length > 0 ? bytes : new Packer().finish([]))
    this.keys = this.unpacker.strings
    this.counts = new Int32Array(this.keys.length)
    this.finalCounts = new Int32Array(this.keys.length)
    for (let place = 0; place < this.keys.length; place++) {
      this.counts[place] = this.unpacker.number()
      this.finalCounts[place] = this.unpacker.number()
    }
    this.sampleStarts = [this.unpacker.at]
  }

  placeOf(key: string): number | undefined {
    if (this.searches++ < SEARCHES_BEFORE_INDEX) {
      const place = this.keys.indexOf(key)
      return place < 0 ? undefined : place
    }
    if (!this.places) {
      const places = (this.places = new Map<string, number>())
      this.keys.forEach((each, place) => places.set(each, place))
    }
    return this.places.get(key)
  }

  /** In order of rank. */
  forEachSample(place: number, visit: VisitSample): void {
    const { unpacker, sampleStarts } = this
    const sampleCount = () => (unpacker.isDone ? 0 : unpacker.number())
    unpacker.at = sampleStarts[Math.min(place, sampleStarts.length - 1)]!
    while (sampleStarts.length <= place) {
      unpacker.skip(sampleCount() * SAMPLE_STRIDE)
      sampleStarts.push(unpacker.at)
    }
    for (let left = sampleCount(); left > 0; left--)
      visit(unpacker.number(), unpacker.number(), unpacker.number())
  }
}

export function unpackTally(bytes: Buffer, name: TallyName): Tally {
  const [packed, tally] = [new PackedTally(bytes), new Tally(SAMPLE_SIZES[name])]
  packed.keys.forEach((key, place) => {
    const row = tally.rowOf(key)
    tally.addCounts(row, packed.counts[place]!, packed.finalCounts[place]!)
    packed.forEachSample(place, (rank, sentence, span) => tally.offer(row, rank, sentence, span))
  })
  return tally
}

/** By a word's id, 1 + its place among the words being packed. It is shared, as an import may have a million short files. */
let wordPlaces: Int32Array = new Int32Array(0)

/** The bytes carry the words that they use, so they can be moved to another project as they are. */
export function packTriples(table: TripleTable, words: readonly string[]): Buffer {
  const packer = new Packer()
  const used: number[] = []
  const places = (wordPlaces = withRoom(wordPlaces, words.length))
  const packWord = (id: number) => packer.number((places[id] ||= used.push(id)) - 1)
  table.forEach((n, c, v, count) => {
    packWord(n)
    packWord(c)
    packWord(v)
    packer.number(count)
  })
  for (const id of used) places[id] = 0
  return packer.finish(used.map((id) => words[id]!))
}

export function unpackTriplesInto(table: TripleTable, words: Interner, bytes: Buffer): void {
  const unpacker = new Unpacker(bytes)
  const ids = Int32Array.from(unpacker.strings, (word) => words.idOf(word))
  const word = () => ids[unpacker.number(ids.length)]!
  while (!unpacker.isDone) table.add(word(), word(), word(), unpacker.number() || 1)
}
