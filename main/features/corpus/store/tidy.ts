import type { Project } from '../../../core/project'
import { writeInSlices } from '../../../core/runs'
import { getOrCreate } from '../../../engine/collections'
import { TALLY_NAMES } from '../../../engine/corpus/tally'
import { BLOCK_SIZE, blockOf, packBlock, unpackBlock } from './sentences'
import type { CorpusState } from './writer'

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
  const keptIn = (block: number) => sampled.get(block)?.reduce((total, flag) => total + flag, 0) ?? 0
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
