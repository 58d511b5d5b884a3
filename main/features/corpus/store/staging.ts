import type { Project } from '../../../core/project'
import { writeInSlices } from '../../../core/runs'
import { range } from '../../../engine/collections'
import type { SentenceList } from '../../../engine/corpus/sentence-list'
import { type Tallies, TALLY_NAMES } from '../../../engine/corpus/tally'
import { packTally } from '../../../formats/corpus/packed-tally'
import type { CountsName } from '../counts'
import { insertSource, type Source, type SourceFacts } from '../sources'
import { BLOCK_SIZE, insertBlock } from './sentences'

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
      project.run('INSERT INTO corpus_counts VALUES (?, ?, ?, ?, ?)', run, source, name, part, slice)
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
