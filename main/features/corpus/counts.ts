import { cached, lagging, type Project } from '../../core/project'
import { readBlob } from '../../core/runs'
import { Interner } from '../../engine/corpus/strings'
import { type Tallies, talliesOf, type TallyName } from '../../engine/corpus/tally'
import { type TripleCounts, TripleTable } from '../../engine/corpus/triple-table'
import { PackedTally, unpackTally, unpackTriplesInto } from '../../formats/corpus/packing'
import { listSources } from './sources'

export const CORPUS_RUN = 'corpus'

/** Changes whenever the corpus does; 0 before any text is added. It is the id of the latest corpus run. */
export const corpusRevision = (project: Project) =>
  project.count('SELECT max(id) FROM runs WHERE kind = ? AND published', CORPUS_RUN)

/** Reads from one state of the file, although an import may publish and clear up meanwhile. */
export const consistently = <Result>(project: Project, read: () => Result): Result =>
  project.database.inTransaction ? read() : project.database.transaction(read)()

/** The counts and samples of the whole corpus, packed. */
const readTotals = (project: Project, name: TallyName): Buffer =>
  consistently(project, () => Buffer.from(readBlob(project, corpusRevision(project), name)))

/** Copies that may be changed. */
export const readTallies = (project: Project): Tallies =>
  consistently(project, () => talliesOf((name) => unpackTally(readTotals(project, name), name)))

export const candidateTally = cached(
  (project) => new PackedTally(readTotals(project, 'candidates')),
  lagging(corpusRevision),
)
export const phraseTally = cached(
  (project) => new PackedTally(readTotals(project, 'phrases')),
  corpusRevision,
)

export type CountsName = TallyName | 'triples'

/** One source's own counts, packed. */
export const readSourceCounts = (project: Project, source: number, name: CountsName): Buffer =>
  Buffer.concat(
    project
      .all<{ bytes: Buffer }>(
        'SELECT bytes FROM corpus_counts WHERE source = ? AND name = ? ORDER BY part',
        source,
        name,
      )
      .map(({ bytes }) => bytes),
  )

/** Every ⟨n,c,v⟩ of the corpus seen `minCount` times or more. On a large corpus this is work for a job. */
export function readTripleCounts(project: Project, { minCount = 1 } = {}): TripleCounts {
  const [table, words] = [new TripleTable(), new Interner()]
  consistently(project, () => {
    for (const { id } of listSources(project)) {
      unpackTriplesInto(table, words, readSourceCounts(project, id, 'triples'))
    }
  })
  return table.toCounts(words.texts, minCount)
}
