import { cached, type Project } from '../../core/project'
import { compareText, firstIndex } from '../../engine/collections'
import { SAMPLE_SIZES } from '../../engine/corpus/tally'
import type { SourceFormat } from '../../formats/corpus/source'
import { countPatterns } from './candidates'
import { candidateTally } from './counts'
import { storedSentenceCount } from './search'
import { corpusFunnel, LIVE_SOURCES, scanRevision } from './sources'

/** The paper judges only candidates seen this often. */
const FREQUENT = 10

const candidateFigures = cached((project) => {
  const tally = candidateTally(project)
  return {
    distinct: tally.keys.length,
    frequent: firstIndex(tally.keys.length, (place) => tally.counts[place]! < FREQUENT),
    patterns: countPatterns(tally),
  }
}, candidateTally)

export const corpusOverview = (project: Project) => ({
  ...corpusFunnel(project),
  ...candidateFigures(project),
  frequentFrom: FREQUENT,
  stored: storedSentenceCount(project),
  sampleSizes: SAMPLE_SIZES,
  stale: project.count(`SELECT count(*) FROM ${LIVE_SOURCES} AND lexicon <> ?`, scanRevision(project)),
})

interface SourceRow {
  id: number
  sentences: number
  /** Occurrences of candidates. */
  hits: number
  format: SourceFormat
  encoding: string | null
  column: string | null
  lexicon: string
  path: string
}

interface SourceQuery {
  search?: string
  sort?: 'id' | 'path' | 'sentences' | 'hits'
  descending?: boolean
}

export function sourceRows(project: Project, { search = '', sort = 'id', descending }: SourceQuery = {}) {
  const version = scanRevision(project)
  const rows = project
    .all<SourceRow>(
      `SELECT id, sentences, candidates AS hits, format, encoding, text_column AS "column", lexicon, path
       FROM ${LIVE_SOURCES} AND instr(lower(path), lower(?))`,
      search.trim(),
    )
    .map(({ lexicon, path, ...row }) => ({ ...row, stale: lexicon !== version, path }))
    .sort((a, b) => (sort === 'path' ? compareText(a.path, b.path) : a[sort] - b[sort]))
  return descending ? rows.reverse() : rows
}
