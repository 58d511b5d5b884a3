import type { ProjectPart } from '../../core/feature'
import type { Project } from '../../core/project'
import { erasedFrom, listRuns } from '../../core/runs'
import { getOrCreate, sum } from '../../engine/collections'
import { Interner, SentenceList } from '../../engine/corpus/strings'
import { talliesOf, TALLY_NAMES } from '../../engine/corpus/tally'
import { TripleTable } from '../../engine/corpus/triple-table'
import { unpackTally, unpackTriplesInto } from '../../formats/corpus/packing'
import { consistently, CORPUS_RUN, readSourceCounts, readTallies } from './counts'
import { listSources, type Source } from './sources'
import { blockOf, readSentences, sourcesOfBlocks } from './store/sentences'
import { type CorpusChange, CorpusWriter, type NewSource, tidyCorpus } from './store/writer'

export interface CorpusMerge {
  sources: number
  sentences: number
}

function missingSources(project: Project, other: Project): Source[] {
  const held = new Set(listSources(project).map(({ fingerprint }) => fingerprint))
  const changes = listRuns<CorpusChange, null>(project, CORPUS_RUN)
  const gone = new Set([
    ...erasedFrom(project),
    ...changes.flatMap(({ settings }) => settings.replaced ?? []),
  ])
  return listSources(other).filter(({ fingerprint }) => !held.has(fingerprint) && !gone.has(fingerprint))
}

const sizeOf = (sources: readonly { sentences: number }[]): CorpusMerge => ({
  sources: sources.length,
  sentences: sum(sources.map(({ sentences }) => sentences)),
})

/**
 * Adds the sources of `other` that `project` lacks, all or none. The counts and samples come out as if all
 * had been imported into one project. Call it outside any transaction.
 */
export async function mergeCorpus(project: Project, other: Project): Promise<CorpusMerge> {
  const missing = missingSources(project, other)
  if (missing.length === 0) return sizeOf([])
  const writer = new CorpusWriter(project)
  const added = await writer.change(consistently(other, () => takeApart(other, missing)))
  await tidyCorpus(project, writer)
  return sizeOf(added.map(({ facts }) => facts))
}

/** Each source with its own counts and its share of the project's samples. */
function takeApart(project: Project, sources: readonly Source[]): NewSource[] {
  const parts = new Map(
    sources.map(({ id }) => [
      id,
      talliesOf((name) => unpackTally(readSourceCounts(project, id, name), name)),
    ]),
  )
  const sourceOfBlock = sourcesOfBlocks(project)
  const sentenceIds = new Map<number, number[]>()
  const whole = readTallies(project)
  for (const name of TALLY_NAMES) {
    for (const [key, row] of whole[name].keys) {
      whole[name].forEachSample(row, (rank, id, span) => {
        const source = sourceOfBlock.get(blockOf(id))!
        const part = parts.get(source)?.[name]
        part?.offer(part.rowOf(key), rank, id, span)
        if (part) getOrCreate(sentenceIds, source, () => []).push(id)
      })
    }
  }
  return sources.map(({ id, ...facts }) => {
    const [tallies, packedTriples] = [parts.get(id)!, readSourceCounts(project, id, 'triples')]
    // Unpacked only to check them: damaged counts must not get into a sound project.
    unpackTriplesInto(new TripleTable(), new Interner(), packedTriples)
    const [sentences, newIds] = [new SentenceList(), new Map<number, number>()]
    const stored = readSentences(project, Int32Array.from(sentenceIds.get(id) ?? []).sort())
    for (const [oldId, sentence] of stored) newIds.set(oldId, sentences.add(sentence))
    for (const name of TALLY_NAMES) tallies[name].renumber((oldId) => newIds.get(oldId))
    return { facts, packedTriples, tallies, sentences }
  })
}

export default [
  {
    title: { en: 'corpus sources', ja: 'コーパスの資料' },
    runKinds: [CORPUS_RUN],
    sourcePaths: (project) => listSources(project).map(({ path }) => path),
    preview: (project, other) => ({ added: missingSources(project, other).length }),
    merge: mergeCorpus,
  },
] satisfies ProjectPart[]
