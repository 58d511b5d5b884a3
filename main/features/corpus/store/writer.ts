import type { Project } from '../../../core/project'
import { addRun, writeBlob, writeInSlices } from '../../../core/runs'
import { getOrCreate, range, sum } from '../../../engine/collections'
import type { SentenceList } from '../../../engine/corpus/strings'
import { type Tallies, TALLY_NAMES } from '../../../engine/corpus/tally'
import { UserError } from '../../../engine/user-error'
import { packTally, unpackTally } from '../../../formats/corpus/packing'
import {
  consistently,
  CORPUS_RUN,
  corpusRevision,
  type CountsName,
  readSourceCounts,
  readTallies,
} from '../counts'
import { insertSource, listSources, type Source, type SourceFacts } from '../sources'
import { BLOCK_SIZE, blockOf, insertBlock, packBlock, sourcesOfBlocks, unpackBlock } from './sentences'

const ATTEMPTS = 20

/** The samples of a corpus as they stood at one `corpusRevision`. */
export type CorpusState = Pick<CorpusWriter, 'tallies' | 'version'>

/** A corpus run's settings. */
export interface CorpusChange {
  /** The fingerprints of the earlier versions that it took out, which a merge must not bring back. */
  replaced?: string[]
}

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
      if (this.version === corpusRevision(this.project)) return
      this.version = corpusRevision(this.project)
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

    const settings: CorpusChange = {
      replaced: [...going].filter((each) => !removed.includes(each) && !taken.has(each)),
    }
    const { id } = await addRun(project, { kind: CORPUS_RUN, settings }, async (run) => {
      const isThinned = this.takeOut(gone, taken)
      for (const source of await stageSources(project, run, added, this.tallies)) {
        sources.set(source.fingerprint, source)
      }
      const { candidates, phrases } = this.tallies
      // Sorted here, so that opening the list needs no sort.
      await writeBlob(project, run, 'candidates', packTally(candidates, { keys: candidates.keysByCount() }))
      await writeBlob(project, run, 'phrases', packTally(phrases))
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
      const full = [...tally.keys.values()].filter((row) => tally.sampled(row) === tally.sampleSize)
      for (const { id } of gone) tally.subtract(unpackTally(readSourceCounts(this.project, id, name), name))
      tally.renumber((id) => (goneIds.has(sourceOfBlock.get(blockOf(id))!) ? undefined : id))
      isThinned ||= full.some((row) => tally.sampled(row) < Math.min(tally.count(row), tally.sampleSize))
    }
    return isThinned && gone.some(({ fingerprint }) => !returning.has(fingerprint))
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

const PART_BYTES = 1 << 19

/** A source that is ready to be stored. */
export interface NewSource {
  facts: SourceFacts
  packedTriples: Buffer
  /** Its samples point into `sentences`. */
  tallies: Tallies
  sentences: SentenceList
  /** The fingerprints of the sources whose place it takes: its own, when a file is scanned again. */
  replaces?: string[]
}

/** Adds sources to `totals`, and writes under `run` their counts and the sentences that stay in a sample. */
export async function stageSources(
  project: Project,
  run: number,
  added: readonly NewSource[],
  totals: Tallies,
) {
  // Until they are stored, new sentences go by the complement of their number among all the new ones.
  let offered = 0
  const firstNumbers = added.map(({ tallies, sentences }) => {
    const first = offered
    for (const name of TALLY_NAMES) totals[name].add(tallies[name], (id) => ~(first + id))
    offered += sentences.size
    return first
  })
  const storedIds = new Int32Array(offered)
  for (const name of TALLY_NAMES) totals[name].forEachSentence((id) => id < 0 && (storedIds[~id] = 1))

  const stored: Source[] = []
  function* steps() {
    for (const [index, source] of added.entries()) {
      const id = insertSource(project, run, source.facts)
      stored.push({ ...source.facts, id })
      yield* writeCounts(project, run, id, source)
      yield* writeSentences(project, run, id, source.sentences, storedIds.subarray(firstNumbers[index]))
    }
  }
  // Each step writes a row and then pauses, so that a slice can end there.
  await writeInSlices(project, steps(), () => {})
  for (const name of TALLY_NAMES) totals[name].renumber((id) => (id < 0 ? storedIds[~id] : id))
  return stored
}

function* writeCounts(project: Project, run: number, source: number, { packedTriples, tallies }: NewSource) {
  for (const name of [...TALLY_NAMES, 'triples'] satisfies CountsName[]) {
    const bytes = name === 'triples' ? packedTriples : packTally(tallies[name], { withSamples: false })
    for (const part of range(Math.ceil(bytes.length / PART_BYTES))) {
      const slice = bytes.subarray(part * PART_BYTES, (part + 1) * PART_BYTES)
      project.run(
        'INSERT INTO corpus_counts (run, source, name, part, bytes) VALUES (?, ?, ?, ?, ?)',
        run,
        source,
        name,
        part,
        slice,
      )
      yield
    }
  }
}

/** Writes the sentences that are marked in `storedIds`, and puts each one's id in place of its mark. */
function* writeSentences(
  project: Project,
  run: number,
  source: number,
  list: SentenceList,
  storedIds: Int32Array,
) {
  const marked = range(list.size).filter((id) => storedIds[id])
  marked.sort((a, b) => list.lineOf(a) - list.lineOf(b))
  for (let from = 0; from < marked.length; from += BLOCK_SIZE) {
    const block = marked.slice(from, from + BLOCK_SIZE)
    const first = insertBlock(
      project,
      run,
      source,
      block.map((id) => list.get(id)),
    )
    block.forEach((id, place) => (storedIds[id] = first + place))
    yield
  }
}

/** Deletes what is left of removed sources, and the sentences that have dropped out of every sample. */
export async function tidyCorpus(project: Project, state: CorpusState): Promise<void> {
  await deleteRemovedSources(project)
  await dropUnsampledSentences(project, state)
}

async function deleteRemovedSources(project: Project): Promise<void> {
  const removed = project.all<{ id: number }>('SELECT id FROM corpus_sources WHERE removed')
  function* rows() {
    for (const { id } of removed) {
      for (const table of ['corpus_counts', 'corpus_sentences']) {
        const own = project.all<{ row: number }>(`SELECT rowid AS row FROM ${table} WHERE source = ?`, id)
        for (const { row } of own) yield { table, row }
      }
      yield { table: 'corpus_sources', row: id }
    }
  }
  await writeInSlices(project, rows(), ({ table, row }) =>
    project.run(`DELETE FROM ${table} WHERE rowid = ?`, row),
  )
}

async function dropUnsampledSentences(project: Project, { tallies, version }: CorpusState): Promise<void> {
  const sampled = new Map<number, Uint8Array>()
  for (const name of TALLY_NAMES) {
    tallies[name].forEachSentence((id) => {
      getOrCreate(sampled, blockOf(id), () => new Uint8Array(BLOCK_SIZE))[id % BLOCK_SIZE] = 1
    })
  }
  // A later run's sentences are in samples that this state knows nothing of.
  const blocks = project.all<{ id: number; kept: number }>(
    'SELECT id, kept FROM corpus_sentences WHERE run IN (SELECT id FROM runs WHERE published AND id <= ?)',
    version,
  )
  const keptIn = (block: number) => sum(sampled.get(block) ?? [])
  const thinned = blocks.filter(({ id, kept }) => keptIn(id) < kept)
  await writeInSlices(project, thinned, ({ id }) => {
    const bytes = project.value<Buffer>('SELECT text FROM corpus_sentences WHERE id = ?', id)
    const isSampled = sampled.get(id)
    if (!bytes || !isSampled) return void project.run('DELETE FROM corpus_sentences WHERE id = ?', id)
    const texts = unpackBlock(bytes).map((text, place) => (isSampled[place] ? text : ''))
    const kept = texts.filter(Boolean).length
    project.run('UPDATE corpus_sentences SET kept = ?, text = ? WHERE id = ?', kept, packBlock(texts), id)
  })
}
