import type { Project } from '../../../core/project'
import { addRun, writeBlob, writeInSlices } from '../../../core/runs'
import { type Tallies, TALLY_NAMES } from '../../../engine/corpus/tally'
import { UserError } from '../../../engine/user-error'
import { packTally, unpackTally } from '../../../formats/corpus/packed-tally'
import { consistently, CORPUS_RUN, corpusRevision, readSourceCounts, readTallies } from '../counts'
import { listSources, type Source } from '../sources'
import { blockOf, sourcesOfBlocks } from './sentences'
import { type NewSource, stageSources } from './staging'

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
