import { Interner } from '../../engine/corpus/interner'
import { type TripleCounts, TripleTable } from '../../engine/corpus/triple-table'
import { unpackTriplesInto } from '../../formats/corpus/packed-triples'
import type { Project } from '../project'
import { listSources } from './sources'
import { consistently, readSourceCounts } from './stored'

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
