import { resolve, sep } from 'node:path'
import { type Command, Option } from 'commander'
import { readProject } from '../../../core/open'
import { normalizeCandidate } from '../../../engine/paraphrase/items'
import { UserError } from '../../../engine/user-error'
import { candidateExamples } from '../../../features/corpus/candidates'
import type { ImportResult } from '../../../features/corpus/import/importer'
import discoverJob from '../../../features/corpus/old/corpus-discover.job'
import importJob from '../../../features/corpus/old/corpus-import.job'
import removeJob from '../../../features/corpus/old/corpus-remove.job'
import rescanJob from '../../../features/corpus/old/corpus-rescan.job'
import { sourceRows } from '../../../features/corpus/overview'
import { searchSentences, storedSentenceCount } from '../../../features/corpus/search'
import { corpusFunnel, listSources, type Source } from '../../../features/corpus/sources'
import { SOURCE_FORMATS, type SourceOptions } from '../../../formats/corpus/source'
import { encodingOption, jsonOption, wholeNumber } from '../options'
import { type OutputOptions, printNote, printObject, printRows } from '../output'
import { runJob } from '../run-job'

type ListOptions = OutputOptions & { limit?: number }

const limitOption = () =>
  new Option('--limit <number>', 'print no more than this many').argParser(wholeNumber)

/** What could be read is kept and reported even when a file failed; the exit code then says so. */
async function printImport(
  { skipped, failed, rejectedRows, ...counts }: ImportResult,
  options: OutputOptions,
) {
  for (const { en } of skipped) printNote(`skipped ${en}`)
  for (const { file, line, cause } of rejectedRows) printNote(`${file}:${line}: row left out: ${cause.en}`)
  const last = failed.at(-1)
  if (!last || counts.files + counts.unchanged > 0) await printObject(counts, options)
  for (const { en } of failed.slice(0, -1)) printNote(`mekiki: ${en}`)
  if (last) throw new UserError(last.en, last.ja)
}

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

function addChanges(corpus: Command): void {
  corpus
    .command('add')
    .description('add running text: files, folders or stdin (-), plain or gzipped')
    .argument('<project>')
    .argument('<file...>')
    .addOption(encodingOption())
    .addOption(new Option('--input-format <name>', 'the format (default: detected)').choices(SOURCE_FORMATS))
    .option('--column <name>', "a table's column, by name or number, or a path in JSON (default: detected)")
    .option('--sheet <name>', 'the sheet of a workbook (default: the first with data)')
    .addOption(jsonOption())
    .action(
      async (
        project: string,
        paths: string[],
        flags: OutputOptions & SourceOptions & { inputFormat?: SourceOptions['format'] },
      ) => {
        const { inputFormat: format, encoding, column, sheet } = flags
        await printImport(
          await runJob(importJob, { project, paths, options: { format, encoding, column, sheet } }),
          flags,
        )
      },
    )
  corpus
    .command('rescan')
    .description('read the sources again after the lexicon changed')
    .argument('<project>')
    .option('--all', 'also those that are up to date')
    .addOption(jsonOption())
    .action(async (project: string, options: OutputOptions & { all?: boolean }) =>
      printImport(await runJob(rescanJob, { project, all: options.all }), options),
    )
  corpus
    .command('remove')
    .description('take sources out of the corpus; judgments stay')
    .argument('<project>')
    .argument('<source...>', 'an id from `corpus list`, a file or a folder')
    .addOption(jsonOption())
    .action(async (project: string, names: string[], options: OutputOptions) => {
      const held = await readProject(project, listSources)
      const sources = names.flatMap((name) => idsNamed(held, name))
      await printObject(await runJob(removeJob, { project, sources }), options)
    })
}

function addListings(corpus: Command): void {
  corpus
    .command('list')
    .description("list a project's sources")
    .argument('<project>')
    .addOption(jsonOption())
    .action((path: string, options: OutputOptions) =>
      readProject(path, (project) => printRows(sourceRows(project), options)),
    )
  corpus
    .command('examples')
    .description("print a candidate's sampled sentences")
    .argument('<project>')
    .argument('<noun>')
    .argument('<particle>')
    .argument('<verb>')
    .addOption(limitOption())
    .addOption(jsonOption())
    .action((path: string, n: string, c: string, v: string, options: ListOptions) =>
      readProject(path, (project) =>
        printRows(candidateExamples(project, normalizeCandidate({ n, c, v }), options.limit), options),
      ),
    )
  corpus
    .command('search')
    .description('find a text in the sentences that the project stores')
    .argument('<project>')
    .argument('<text>')
    .addOption(limitOption())
    .addOption(jsonOption())
    .action((path: string, text: string, options: ListOptions) =>
      readProject(path, async (project) => {
        const { total, hasMore, rows } = searchSentences(project, text, { limit: options.limit })
        await printRows(rows, options)
        const [stored, all] = [storedSentenceCount(project), corpusFunnel(project).sentences]
        printNote(
          `${total}${hasMore ? '+' : ''} found in the ${stored} sentences stored, of the corpus's ${all}`,
        )
      }),
    )
}

function addDiscovery(corpus: Command): void {
  corpus
    .command('discover')
    .description('suggest particles and verbs that behave like light verbs here and are not listed')
    .argument('<project>')
    .addOption(limitOption().default(30))
    .addOption(jsonOption())
    .action(async (project: string, options: ListOptions) =>
      printRows((await runJob(discoverJob, { project })).slice(0, options.limit), options),
    )
}

export default (program: Command) => {
  const corpus = program.command('corpus').description("add, list and search a project's text")
  addChanges(corpus)
  addListings(corpus)
  addDiscovery(corpus)
}
