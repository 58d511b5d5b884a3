import type { Project } from '../../../core/project'
import { groupBy } from '../../../engine/collections'
import { signatureOf } from '../../../engine/corpus/signature'
import { detached } from '../../../engine/corpus/strings'
import type { Sentence } from '../../../engine/text/running-text'

/** Sentences are stored in blocks, as writing and searching them a row each is several times slower. */
export const BLOCK_SIZE = 256

export interface StoredSentence extends Sentence {
  /** The path of its file. */
  source: string
}

export const blockOf = (sentence: number) => Math.floor(sentence / BLOCK_SIZE)
export const packBlock = (texts: readonly string[]) => Buffer.from(texts.join('\n'), 'utf16le')
export const unpackBlock = (bytes: Buffer) => bytes.toString('utf16le').split('\n')

/** Returns the id of the first sentence; the others follow it. */
export function insertBlock(
  project: Project,
  run: number,
  source: number,
  sentences: readonly Sentence[],
): number {
  const texts = sentences.map(({ text }) => text).join('\n')
  const { rowId } = project.run(
    'INSERT INTO corpus_sentences (run, source, kept, signature, lines, text) VALUES (?, ?, ?, ?, ?, ?)',
    run,
    source,
    sentences.length,
    signatureOf(texts),
    JSON.stringify(sentences.map(({ line }) => line)),
    packBlock([texts]),
  )
  return rowId * BLOCK_SIZE
}

/** By id. One that is no longer stored is left out. */
export function readSentences(project: Project, ids: Iterable<number>): Map<number, StoredSentence> {
  const found = new Map<number, StoredSentence>()
  for (const [block, wanted] of groupBy(ids, blockOf)) {
    const row = project.get<{ path: string; lines: string; text: Buffer }>(
      'SELECT path, lines, text FROM corpus_sentences b JOIN corpus_sources s ON s.id = b.source WHERE b.id = ?',
      block,
    )
    if (!row) continue
    const [texts, lines] = [unpackBlock(row.text), JSON.parse(row.lines) as number[]]
    for (const id of wanted) {
      const text = texts[id % BLOCK_SIZE]
      if (text)
        found.set(id, { text: detached(text), line: Number(lines[id % BLOCK_SIZE]), source: row.path })
    }
  }
  return found
}

/** The source of each block, by the block's id. */
export const sourcesOfBlocks = (project: Project) =>
  new Map(
    project
      .all<{ id: number; source: number }>('SELECT id, source FROM corpus_sentences')
      .map(({ id, source }) => [id, source]),
  )
