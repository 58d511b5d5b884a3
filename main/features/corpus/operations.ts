import { createReadStream, createWriteStream, statSync } from 'node:fs'
import { join, resolve, sep } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { z } from 'zod'
import {
  encoding,
  flag,
  inputFile,
  limit,
  pageFields,
  pageOf,
  shortText,
  tableFields,
} from '../../core/inputs'
import { erase } from '../../core/open'
import { job, mutation, type Printer, query } from '../../core/operation'
import type { Project } from '../../core/project'
import { sum } from '../../engine/collections'
import { normalizeVerb, normalizeWord, readCandidate } from '../../engine/paraphrase/items'
import { type Localized, UserError } from '../../engine/user-error'
import { previewFiles, previewSource } from '../../formats/corpus/preview'
import {
  type ListedFile,
  listedFile,
  listFiles,
  SOURCE_FORMATS,
  type SourceOptions,
} from '../../formats/corpus/source'
import { withTemporaryFolder } from '../../formats/temporary-files'
import { inputName } from '../../formats/text/bytes'
import { namedEncoding } from '../../formats/text/stream'
import { addPattern, projectLexicon } from '../light-verbs/lexicon/lexicon'
import { CANDIDATE_ORDERS, candidateExamples, selectCandidates } from './candidates'
import { discoverPatterns, latestSuggestions } from './discovery'
import { importFiles, type ImportResult } from './import/importer'
import type { FileToRead } from './import/read-file'
import { corpusOverview, sourceRows } from './overview'
import { searchSentences, storedSentenceCount } from './search'
import { corpusFunnel, listSources, type Source, staleSources } from './sources'
import { CorpusWriter, tidyCorpus } from './store/writer'

const word = shortText.min(1)
const sourceFields = {
  format: z
    .enum(SOURCE_FORMATS)
    .optional()
    .meta({ flags: '--input-format <name>', description: 'the format (default: detected)' }),
  encoding,
  column: z
    .string()
    .optional()
    .describe("a table's column, by name or number, or a path in JSON (default: detected)"),
  sheet: tableFields.sheet,
}

const isPipe = ({ stamp }: ListedFile) => stamp === ''

/** A pipe is copied to a file first, because telling its format may take two readings. */
async function fileToRead(file: ListedFile, options: SourceOptions, copy: string): Promise<FileToRead> {
  if (!isPipe(file)) return { ...file, name: resolve(file.path), options }
  await pipeline(file.path === '-' ? process.stdin : createReadStream(file.path), createWriteStream(copy))
  return { ...listedFile(copy), stamp: '', name: inputName(file.path), options }
}

const isOnDisk = ({ path, stamp }: Source) =>
  stamp !== '' && statSync(path, { throwIfNoEntry: false })?.isFile()

const notFound = ({ path }: Source): Localized => ({
  en: `${path}: it is no longer there, so its counts are kept; add it from where it is now and rescan`,
  ja: `${path}: ファイルが見つからないため、以前の集計を残しました。現在の場所から追加し直してから再解析してください`,
})

/** A source goes by its id, its path or a folder above it. */
function idsNamed(sources: readonly Source[], name: string): number[] {
  const full = resolve(name)
  const named = sources.filter(
    ({ id, path }) => String(id) === name || path === name || path === full || path.startsWith(full + sep),
  )
  if (named.length > 0) return named.map(({ id }) => id)
  throw new UserError(
    'no such source; `mekiki corpus list` shows them',
    'そのテキストは追加されていません',
  ).at(name)
}

/** What could be read is kept and reported even when a file failed; the exit code then says so. */
async function printAddition(result: ImportResult, out: Printer) {
  // What a reader passes over has been announced already.
  const { keptBeside, passedOver: _announced, skipped, failed, rejectedRows, ...counts } = result
  for (const { file, source, shared } of keptBeside) {
    const twice = shared > 0 ? `, so about ${shared} sentences that both have are counted twice` : ''
    out.note(
      `${file}: source ${source}, read from this path before, is kept${twice}; to keep only the new text, remove source ${source} or add the file with --replace`,
    )
  }
  for (const { en } of skipped) out.note(`skipped ${en}`)
  for (const { file, ...row } of rejectedRows) out.rejected({ file, rejected: [row] })
  const last = failed.at(-1)
  if (!last || counts.files + counts.unchanged + counts.replaced > 0) await out.object(counts)
  for (const { en } of failed.slice(0, -1)) out.note(`mekiki: ${en}`)
  if (last) throw new UserError(last.en, last.ja)
}

export default {
  previewFiles: query({
    input: { paths: z.array(inputFile).min(1) },
    run: (_, { paths }) => previewFiles(paths),
  }),
  previewSource: query({
    input: { path: inputFile, options: z.object(sourceFields) },
    run: (_, { path, options }) => previewSource(path, options),
  }),

  add: job({
    title: { en: 'Adding text', ja: 'テキストの追加' },
    access: 'create',
    input: {
      files: z.array(inputFile).min(1),
      ...sourceFields,
      replace: flag('put each file in the place of all that was read from its path before'),
      /** For single files, in place of the options above. */
      optionsByPath: z.record(z.string(), z.object(sourceFields)).default({}),
    },
    async run({ open, report }, { files: paths, optionsByPath, replace, ...options }) {
      if (options.encoding) namedEncoding(options.encoding)
      const listed = [...listFiles(paths)]
      async function add(folderForPipes = '') {
        const files: FileToRead[] = []
        for (const file of listed) {
          const own = Object.hasOwn(optionsByPath, file.path) ? optionsByPath[file.path]! : options
          files.push({
            ...(await fileToRead(file, own, join(folderForPipes, String(files.length)))),
            replace,
          })
        }
        return importFiles(await open(), files, report)
      }
      return listed.some(isPipe) ? withTemporaryFolder(add) : add()
    },
    command: {
      name: 'corpus add',
      description: 'add running text: files, folders or stdin (-), plain or gzipped',
      arguments: ['files'],
      print: printAddition,
    },
  }),

  rescan: job({
    title: { en: 'Rescanning the corpus', ja: 'コーパスの再解析' },
    input: { all: flag('also those that are up to date') },
    async run({ project, report }, { all }) {
      const sources = all ? listSources(project) : staleSources(project)
      const files = sources.filter(isOnDisk).map((expected) => ({
        ...listedFile(expected.path),
        name: expected.path,
        options: expected.options,
        expected,
      }))
      const result = await importFiles(project, files, report)
      return {
        ...result,
        failed: [...sources.filter((source) => !isOnDisk(source)).map(notFound), ...result.failed],
      }
    },
    command: {
      name: 'corpus rescan',
      description: 'read the sources again after the lexicon changed',
      print: printAddition,
    },
  }),

  remove: job({
    title: { en: 'Removing text', ja: 'テキストの削除' },
    input: {
      sources: z
        .array(z.coerce.string<string | number>())
        .min(1)
        .describe('an id from `corpus list`, a file or a folder'),
    },
    async run({ project, report }, { sources }) {
      const held = listSources(project)
      const ids = new Set(sources.flatMap((name) => idsNamed(held, name)))
      const going = held.filter(({ id }) => ids.has(id))
      const fingerprints = going.map(({ fingerprint }) => fingerprint)
      async function remove(each: Project) {
        if (!listSources(each).some(({ fingerprint }) => fingerprints.includes(fingerprint))) return false
        const writer = new CorpusWriter(each)
        await writer.change([], fingerprints)
        await tidyCorpus(each, writer)
        return true
      }
      await erase(project, fingerprints, remove, report)
      return { removed: going.length, sentences: sum(going.map(({ sentences }) => sentences)) }
    },
    command: {
      name: 'corpus remove',
      description: 'take sources out of the corpus; answers stay',
      arguments: ['sources'],
    },
  }),

  overview: query({ run: ({ project }) => corpusOverview(project) }),

  sources: query({
    input: pageFields(['id', 'path', 'sentences', 'hits']),
    run: ({ project }, page) => pageOf(sourceRows(project, page), page),
    command: {
      name: 'corpus list',
      description: "list a project's sources",
      print: ({ rows }, out) => out.rows(rows),
    },
  }),

  candidates: query({
    input: {
      ...pageFields(CANDIDATE_ORDERS, true),
      search: shortText.default('').describe('only those that contain this, such as 影響 or を与える'),
      sentenceFinal: flag('count only where the candidate ends its sentence, as the paper does'),
      minCount: z.int().min(0).optional().describe('only those seen this often'),
    },
    run: ({ project }, input) => selectCandidates(project, input),
    command: {
      name: 'candidates',
      description: "list a project's light-verb candidates, most frequent first",
      print: ({ rows }, out) => out.rows(rows.map(({ n, c, v, count }) => ({ n, c, v, count }))),
    },
  }),

  examples: query({
    input: {
      n: word.describe('the noun'),
      c: word.describe('the particle'),
      v: word.describe('the verb'),
      limit,
    },
    run: ({ project }, input) =>
      candidateExamples(project, readCandidate(projectLexicon(project), input), input.limit),
    command: {
      name: 'corpus examples',
      description: "print a candidate's sampled sentences",
      arguments: ['n', 'c', 'v'],
    },
  }),

  search: query({
    input: pageFields(['source']),
    run: ({ project }, input) => ({
      ...searchSentences(project, input.search, input),
      stored: storedSentenceCount(project),
      sentences: corpusFunnel(project).sentences,
    }),
    command: {
      name: 'corpus search',
      description: 'find a text in the sentences that the project stores',
      arguments: ['search'],
      async print({ total, hasMore, rows, stored, sentences }, out) {
        await out.rows(rows)
        out.note(
          `${total}${hasMore ? '+' : ''} found in the ${stored} sentences stored, of the corpus's ${sentences}`,
        )
      },
    },
  }),

  suggestions: query({ run: ({ project }) => latestSuggestions(project) }),

  discover: job({
    title: { en: 'Looking for new patterns', ja: '新しいパターンの探索' },
    input: { limit: limit.default(30) },
    async run({ project, report }, input) {
      report({ stage: { en: 'Scoring every particle and verb', ja: '格助詞と動詞の組を採点中' } })
      return (await discoverPatterns(project)).slice(0, input.limit)
    },
    command: {
      name: 'corpus discover',
      description: 'suggest particles and verbs that behave like light verbs here and are not listed',
    },
  }),

  addPattern: mutation({
    input: { c: word.transform(normalizeWord), v: word.transform(normalizeVerb) },
    run: ({ project }, pattern) => addPattern(project, pattern),
  }),
}
