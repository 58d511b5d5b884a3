import { z } from 'zod'
import { normalizeCandidate, normalizeVerb, normalizeWord } from '../../../engine/paraphrase/items'
import { CANDIDATE_ORDERS, selectCandidates } from '../../../features/corpus/candidate-table'
import { candidateExamples } from '../../../features/corpus/candidates'
import { latestSuggestions } from '../../../features/corpus/discovery'
import discover from '../../../features/corpus/old/corpus-discover.job'
import addText from '../../../features/corpus/old/corpus-import.job'
import remove from '../../../features/corpus/old/corpus-remove.job'
import rescan from '../../../features/corpus/old/corpus-rescan.job'
import { corpusOverview, sourceRows } from '../../../features/corpus/overview'
import { searchSentences } from '../../../features/corpus/search'
import { addPattern } from '../../../features/light-verbs/lexicon/lexicon'
import { previewFiles, previewSource } from '../../../formats/corpus/preview'
import { SOURCE_FORMATS } from '../../../formats/corpus/source'
import { projectProcedure, router, tableView } from '../trpc'

export type { SourceFormat, SourceOptions } from '../../../formats/corpus/source'
export type { ImportResult } from '../../../features/corpus/import/importer'
export type { CorpusCandidate, Example } from '../../../features/corpus/candidates'

// The backend's stdin is not the user's.
const path = z
  .string()
  .min(1)
  .refine((text) => text !== '-')
const paths = z.array(path).min(1)
const word = z.string().min(1).max(200)
const sourceOptions = z
  .object({ format: z.enum(SOURCE_FORMATS), encoding: z.string(), column: z.string() })
  .partial()

function pageOf<Row>(rows: readonly Row[], { offset, limit }: { offset: number; limit: number }) {
  return { total: rows.length, rows: rows.slice(offset, offset + limit) }
}

export const corpus = router({
  overview: projectProcedure.query(({ ctx }) => corpusOverview(ctx.project)),

  sources: projectProcedure
    .input(tableView(['id', 'path', 'sentences', 'hits']))
    .query(({ ctx, input }) => pageOf(sourceRows(ctx.project, input), input)),

  candidates: projectProcedure
    .input(tableView(CANDIDATE_ORDERS))
    .query(({ ctx, input }) => selectCandidates(ctx.project, input)),

  examples: projectProcedure
    .input(z.object({ n: word, c: word, v: word }))
    .query(({ ctx, input }) => candidateExamples(ctx.project, normalizeCandidate(input))),

  search: projectProcedure
    .input(tableView(['source']))
    .query(({ ctx, input }) => searchSentences(ctx.project, input.search, input)),

  previewFiles: projectProcedure.input(z.object({ paths })).query(({ input }) => previewFiles(input.paths)),

  previewSource: projectProcedure
    .input(z.object({ path, options: sourceOptions }))
    .query(({ input }) => previewSource(input.path, input.options)),

  add: projectProcedure
    .input(z.object({ paths, options: sourceOptions, optionsByPath: z.record(path, sourceOptions) }))
    .mutation(({ ctx, input }) => ctx.startJobHere(addText, input)),

  rescan: projectProcedure.mutation(({ ctx }) => ctx.startJobHere(rescan, {})),

  remove: projectProcedure
    .input(z.object({ sources: z.array(z.int()) }))
    .mutation(({ ctx, input }) => ctx.startJobHere(remove, input)),

  suggestions: projectProcedure.query(({ ctx }) => latestSuggestions(ctx.project)),

  discover: projectProcedure.mutation(({ ctx }) => ctx.startJobHere(discover, {})),

  addPattern: projectProcedure
    .input(z.object({ c: word.transform(normalizeWord), v: word.transform(normalizeVerb) }))
    .mutation(({ ctx, input }) => addPattern(ctx.project, input)),
})
