import { createHash } from 'node:crypto'
import { cached, type Project } from '../../core/project'
import type { ScanSettings } from '../../engine/corpus/scanner'
import type { Funnel } from '../../engine/corpus/source-counts'
import type { SourceFormat, SourceOptions } from '../../formats/corpus/source'
import { lexiconRevision, projectForms, projectLexicon } from '../light-verbs/lexicon/lexicon'

/** What a project remembers of a file. The columns are described in corpus.sql. */
export interface SourceFacts extends Funnel {
  path: string
  options: SourceOptions
  stamp: string
  fingerprint: string
  sketch: number[]
  lexicon: string
  format: SourceFormat
  encoding: string | null
  column: string | null
}

export interface Source extends SourceFacts {
  id: number
}

export const LIVE_SOURCES =
  'corpus_sources WHERE NOT removed AND run IN (SELECT id FROM runs WHERE published)'

type SourceRow = Omit<Source, 'options' | 'sketch'> & { options: string; sketch: string }

/** In the order in which they were added. */
export const listSources = (project: Project): Source[] =>
  project
    .all<SourceRow>(
      `SELECT id, path, options, stamp, fingerprint, sketch, lexicon, format, encoding, text_column AS "column",
         sentences, with_triple AS withTriple, with_candidate AS withCandidate, triples, candidates
       FROM ${LIVE_SOURCES} ORDER BY id`,
    )
    .map((row) => ({ ...row, options: JSON.parse(row.options), sketch: JSON.parse(row.sketch) }))

export const corpusFunnel = (project: Project) =>
  project.get<Funnel & { sources: number }>(
    `SELECT count(*) AS sources, total(sentences) AS sentences, total(with_triple) AS withTriple,
       total(with_candidate) AS withCandidate, total(triples) AS triples, total(candidates) AS candidates
     FROM ${LIVE_SOURCES}`,
  )!

export const insertSource = (project: Project, run: number, facts: SourceFacts): number =>
  project.run(
    `INSERT INTO corpus_sources (run, path, options, stamp, fingerprint, sketch, lexicon, format, encoding,
       text_column, sentences, with_triple, with_candidate, triples, candidates)
     VALUES (@run, @path, @options, @stamp, @fingerprint, @sketch, @lexicon, @format, @encoding,
       @column, @sentences, @withTriple, @withCandidate, @triples, @candidates)`,
    { ...facts, run, options: JSON.stringify(facts.options), sketch: JSON.stringify(facts.sketch) },
  ).rowId

/** Notes where a source's text now is, so that it can be scanned again. */
export function relocateSource(
  project: Project,
  id: number,
  { path, options, stamp }: Pick<SourceFacts, 'path' | 'options' | 'stamp'>,
): void {
  const sql = 'UPDATE corpus_sources SET path = ?, options = ?, stamp = ? WHERE id = ?'
  project.run(sql, path, JSON.stringify(options), stamp, id)
}

export const scanSettings = (project: Project): ScanSettings => ({
  lexicon: projectLexicon(project),
  forms: projectForms(project).map(({ form }) => form),
})

/** Changes with what a scan looks for, and not with what a pattern is taken to mean. */
export const scanRevision = cached((project) => {
  const { lexicon, forms } = scanSettings(project)
  const sought = [[...lexicon.patterns.keys()].sort(), [...lexicon.verbs], forms]
  return createHash('sha256').update(JSON.stringify(sought)).digest('hex').slice(0, 16)
}, lexiconRevision)

/** The sources in which a scan would now find something else. */
export const staleSources = (project: Project) =>
  listSources(project).filter(({ lexicon }) => lexicon !== scanRevision(project))
