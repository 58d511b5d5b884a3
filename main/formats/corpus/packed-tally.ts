import {
  SAMPLE_SIZES,
  SAMPLE_STRIDE,
  Tally,
  type TallyName,
  type VisitSample,
} from '../../engine/corpus/tally'
import { Packer, Unpacker } from './packing'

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
