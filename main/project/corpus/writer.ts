import { range } from '../../engine/collections'
import { type Tallies, TALLY_NAMES } from '../../engine/corpus/tally'
import type { Sentence } from '../../engine/text/running-text'
import { UserError } from '../../engine/user-error'
import { packTally, unpackTally } from '../../formats/corpus/packing'
import type { Project } from '../project'
import { addRun, writeBlob } from '../runs'
import { writeInSlices } from '../slices'
import { BLOCK_SIZE, blockOf, insertBlock, sourcesOfBlocks } from './sentences'
import { insertSource, listSources, type Source, type SourceFacts } from './sources'
import {
  consistently,
  CORPUS_RUN,
  corpusVersion,
  type CountsName,
  readSourceCounts,
  readTallies,
} from './stored'

const PART_BYTES = 1 << 19
const ATTEMPTS = 20

/** A source that is ready to be stored. */
export interface NewSource {
  facts: SourceFacts
  packedTriples: Buffer
  /** Its samples point into `sentences`. */
  tallies: Tallies
  sentences: ReadonlyMap<number, Sentence>
  /** The fingerprint of the source whose place it takes: its own, when a file is scanned again. */
  replaces?: string
}

/** The samples of a corpus as they stood at one `corpusVersion`. */
export type CorpusState = Pick<CorpusWriter, 'tallies' | 'version'>

class Overtaken extends Error {}

/** Changes a project's corpus, one whole state after another. It holds the latest state between changes. */
export class CorpusWriter {
  tallies!: Tallies
  /** By fingerprint. */
  sources!: Map<string, Source>
  version = -1

  constructor(private readonly project: Project) {
    this.refresh()
  }

  /** Adds and removes sources, all or none. Returns those added, which leaves out any already held. */
  async change(added: readonly NewSource[], removed: readonly string[] = []): Promise<NewSource[]> {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      this.refresh()
      try {
        return await this.publish(added, removed)
      } catch (error) {
        this.version = -1
        if (!(error instanceof Overtaken)) throw error
      }
    }
    throw new UserError(
      'another program keeps changing this corpus; try again when it has finished',
      '別のプログラムがこのコーパスを変更しています。終わってからもう一度お試しください',
    )
  }

  private refresh(): void {
    consistently(this.project, () => {
      if (this.version === corpusVersion(this.project)) return
      this.version = corpusVersion(this.project)
      this.tallies = readTallies(this.project)
      this.sources = new Map(listSources(this.project).map((source) => [source.fingerprint, source]))
    })
  }

  private async publish(offered: readonly NewSource[], removed: readonly string[]): Promise<NewSource[]> {
    const { project, sources } = this
    const going = new Set([...removed, ...offered.flatMap(({ replaces }) => replaces ?? [])])
    const gone = [...going].flatMap((fingerprint) => sources.get(fingerprint) ?? [])
    for (const { fingerprint } of gone) sources.delete(fingerprint)
    const taken = new Set<string>()
    const added = offered.filter(({ facts: { fingerprint } }) => {
      return !sources.has(fingerprint) && !taken.has(fingerprint) && taken.add(fingerprint)
    })
    if (added.length === 0 && gone.length === 0) return []

    const { id } = await addRun(project, { kind: CORPUS_RUN, settings: {} }, async (run) => {
      const isThinned = this.takeOut(gone, taken)
      await this.putIn(run, added)
      for (const name of TALLY_NAMES) {
        await writeBlob(project, run, name, packTally(this.tallies[name], { withSamples: true }))
      }
      const onPublish = () => {
        const earlier = 'SELECT max(id) FROM runs WHERE kind = ? AND published AND id <> ?'
        if (project.count(earlier, CORPUS_RUN, run) !== this.version) throw new Overtaken()
        for (const source of gone)
          project.run('UPDATE corpus_sources SET removed = 1 WHERE id = ?', source.id)
        if (isThinned) project.run(`UPDATE corpus_sources SET lexicon = '' WHERE run <> ?`, run)
      }
      return { result: null, onPublish }
    })
    this.version = id
    await this.dropEarlierTallies()
    return added
  }

  /** True if samples are left short of sentences that the remaining sources have. */
  private takeOut(gone: readonly Source[], returning: ReadonlySet<string>): boolean {
    if (gone.length === 0) return false
    const goneIds = new Set(gone.map(({ id }) => id))
    const sourceOfBlock = sourcesOfBlocks(this.project)
    let isThinned = false
    for (const name of TALLY_NAMES) {
      const tally = this.tallies[name]
      const full = [...tally.entries.values()].filter((entry) => tally.isFull(entry))
      for (const { id } of gone) tally.subtract(unpackTally(readSourceCounts(this.project, id, name), name))
      tally.renumber((id) => (goneIds.has(sourceOfBlock.get(blockOf(id))!) ? undefined : id))
      isThinned ||= full.some((entry) => entry.count > 0 && !tally.isFull(entry))
    }
    return isThinned && gone.some(({ fingerprint }) => !returning.has(fingerprint))
  }

  private async putIn(run: number, added: readonly NewSource[]): Promise<void> {
    // Until it is known which new sentences stay in a sample, they go by negative ids.
    const offered: { source: number; place: number }[] = []
    added.forEach(({ tallies, sentences }, source) => {
      const ids = new Map<number, number>()
      for (const place of sentences.keys()) ids.set(place, -offered.push({ source, place }))
      for (const name of TALLY_NAMES) this.tallies[name].add(tallies[name], (place) => ids.get(place)!)
    })
    const storedIds = new Int32Array(offered.length + 1)
    for (const name of TALLY_NAMES)
      this.tallies[name].forEachSentence((id) => id < 0 && (storedIds[-id] = -1))
    const staying = added.map((): number[] => [])
    offered.forEach(({ source }, index) => storedIds[index + 1] && staying[source]!.push(index + 1))

    const { project, sources } = this
    function* writes() {
      for (const [index, source] of added.entries()) {
        const id = insertSource(project, run, source.facts)
        sources.set(source.facts.fingerprint, { ...source.facts, id })
        yield* countWrites(project, run, id, source)
        for (let from = 0; from < staying[index]!.length; from += BLOCK_SIZE) {
          const block = staying[index]!.slice(from, from + BLOCK_SIZE)
          const sentences = block.map((each) => source.sentences.get(offered[each - 1]!.place)!)
          const first = insertBlock(project, run, id, sentences)
          block.forEach((each, place) => (storedIds[each] = first + place))
          yield
        }
      }
    }
    await writeInSlices(project, writes(), () => {})
    for (const name of TALLY_NAMES) this.tallies[name].renumber((id) => (id < 0 ? storedIds[-id] : id))
  }

  private dropEarlierTallies(): Promise<void> {
    const parts = this.project.all<{ id: number }>(
      'SELECT rowid AS id FROM blobs WHERE run IN (SELECT id FROM runs WHERE kind = ? AND published AND id < ?)',
      CORPUS_RUN,
      this.version,
    )
    return writeInSlices(this.project, parts, ({ id }) =>
      this.project.run('DELETE FROM blobs WHERE rowid = ?', id),
    )
  }
}

/** Pauses after each row, so that a slice can end there. */
function* countWrites(project: Project, run: number, source: number, { packedTriples, tallies }: NewSource) {
  const packed: [CountsName, Buffer][] = TALLY_NAMES.map((name) => [
    name,
    packTally(tallies[name], { withSamples: false }),
  ])
  for (const [name, bytes] of [...packed, ['triples', packedTriples] as const]) {
    for (const part of range(Math.ceil(bytes.length / PART_BYTES))) {
      const slice = bytes.subarray(part * PART_BYTES, (part + 1) * PART_BYTES)
      project.run('INSERT INTO corpus_counts VALUES (?, ?, ?, ?, ?)', run, source, name, part, slice)
      yield
    }
  }
}
