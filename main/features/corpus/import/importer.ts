import { existsSync } from 'node:fs'
import type { ReportProgress } from '../../../core/operation'
import type { Project } from '../../../core/project'
import { groupBy, sum } from '../../../engine/collections'
import { SourceCounts } from '../../../engine/corpus/source-counts'
import { emptyTallies } from '../../../engine/corpus/tally'
import type { Localized } from '../../../engine/user-error'
import { packTriples } from '../../../formats/corpus/packing'
import { listedFile } from '../../../formats/corpus/source'
import type { PassedOver } from '../../../formats/table/table'
import { corpusFunnel, relocateSource, scanRevision, scanSettings, type Source } from '../sources'
import { CorpusWriter, type NewSource, tidyCorpus } from '../store/writer'
import { type FileToRead, readFile, type Reading } from './read-file'
import { ScannerPool } from './scanners'

/** Enough to keep a thread busy while a finished file is being saved. */
const CHARACTERS_AHEAD_A_THREAD = 2_000_000
/** What a step that scans nothing counts as, so that a run of short or skipped files is bounded too. */
const LEAST_CHARACTERS = 2000
/** Saving rewrites the totals, so finished files wait until this many times its cost has passed. */
const WORK_PER_SAVE = 20
const STAGE = { en: 'Reading text', ja: 'テキストを解析中' }

export interface ImportResult {
  /** These four are of the text that was added. `candidates` are distinct; `hits` are their occurrences. */
  sentences: number
  candidates: number
  hits: number
  files: number
  /** Of those files, the ones that took the place of an earlier version. */
  replaced: number
  /** Files whose text the project already had. */
  unchanged: number
  /** Earlier sources from the path of a file that was added. `shared` estimates the sentences now counted twice. */
  keptBeside: { file: string; source: number; shared: number }[]
  passedOver: (PassedOver & { file: string })[]
  /** Each names its file and says why. */
  skipped: Localized[]
  failed: Localized[]
  rejectedRows: { file: string; line: number; cause: Localized }[]
  total: { sources: number; sentences: number; candidates: number }
}

/** Adds files to a project's corpus. A file that cannot be read is reported, and the others are still added. */
export async function importFiles(project: Project, files: FileToRead[], report: ReportProgress) {
  const importer = new Importer(project, report)
  await importer.read(files)
  await tidyCorpus(project, importer.writer)
  return importer.summary()
}

/** Work that is done in the order of the text, once the threads have scanned it. */
interface Step {
  run: () => Promise<void> | void
  characters: number
}

const stepOf = (run: Step['run'], characters = 0): Step => ({
  run,
  characters: Math.max(characters, LEAST_CHARACTERS),
})

class Importer {
  readonly writer: CorpusWriter
  private readonly lexicon: string
  private readonly sourcesByPath: Map<string, Source[]>
  private readonly candidateKeys = new Set<string>()
  private readonly result = { sentences: 0, hits: 0, files: 0, replaced: 0, unchanged: 0 }
  private readonly notes: Pick<
    ImportResult,
    'keptBeside' | 'passedOver' | 'skipped' | 'failed' | 'rejectedRows'
  > = {
    keptBeside: [],
    passedOver: [],
    skipped: [],
    failed: [],
    rejectedRows: [],
  }
  /** Fingerprints: of the texts that this import has met, and of the sources that it replaces. */
  private readonly met = new Set<string>()
  private readonly superseded = new Set<string>()
  private finished: NewSource[] = []
  private saveAt = 0

  constructor(
    private readonly project: Project,
    private readonly report: ReportProgress,
  ) {
    this.writer = new CorpusWriter(project)
    this.lexicon = scanRevision(project)
    this.sourcesByPath = groupBy(this.writer.sources.values(), ({ path }) => originOf(path))
  }

  async read(all: FileToRead[]): Promise<void> {
    const files = all.filter((file) => file.expected || file.replace || !this.isUnchanged(file))
    this.result.unchanged += all.length - files.length
    if (files.length === 0) return
    const pool = new ScannerPool(scanSettings(this.project), sum(files.map(({ bytes }) => bytes)))
    try {
      // Reading runs ahead of counting, which takes the threads' results in order.
      const steps: Step[] = []
      let ahead = 0
      for await (const step of this.steps(files, pool)) {
        steps.push(step)
        ahead += step.characters
        while (ahead > pool.threads.size * CHARACTERS_AHEAD_A_THREAD) {
          ahead -= steps[0]!.characters
          await this.take(steps.shift()!)
        }
      }
      for (const { run } of steps) await run()
      await this.save()
      // What is left was replaced by a text that the project already had.
      await this.writer.change([], [...this.superseded])
    } finally {
      await pool.threads.close()
    }
  }

  summary(): ImportResult {
    const { sources, sentences } = corpusFunnel(this.project)
    const { sentences: added, ...rest } = this.result
    const total = { sources, sentences, candidates: this.writer.tallies.candidates.keys.size }
    return { sentences: added, candidates: this.candidateKeys.size, ...rest, ...this.notes, total }
  }

  private earlierSources({ name, stamp }: FileToRead): Source[] {
    return stamp === '' ? [] : (this.sourcesByPath.get(originOf(name)) ?? [])
  }

  private isUnchanged(file: FileToRead): boolean {
    return this.earlierSources(file).some(
      (source) => isSameFile(source, file) && source.lexicon === this.lexicon,
    )
  }

  private async *steps(files: FileToRead[], pool: ScannerPool) {
    const totalBytes = sum(files.map(({ bytes }) => bytes))
    let bytesBefore = 0
    for (const file of files) {
      const earlier = this.earlierSources(file)
      // The samples that an earlier version gave will go, so they must not crowd out this one's.
      const rivals = earlier.length > 0 || file.replace ? emptyTallies() : this.writer.tallies
      const counts = new SourceCounts(pool.strings, rivals, new Set(earlier.flatMap(({ sketch }) => sketch)))
      for await (const reading of readFile(file, earlier)) {
        if (reading.kind === 'batch') {
          const fraction = (bytesBefore + file.bytes * reading.fractionRead) / totalBytes
          const scanResult = pool.scan(reading.batch)
          yield stepOf(async () => {
            const { scanned, ids } = await scanResult()
            counts.add(scanned, ids, reading.batch)
            this.report({ stage: STAGE, fraction })
          }, reading.batch.text.length)
        } else if (reading.kind === 'end')
          yield stepOf(() => this.finish(file, reading, counts, pool.strings.texts))
        else yield stepOf(() => void this.notes[reading.kind].push(reading.cause))
      }
      bytesBefore += file.bytes
    }
  }

  private async take({ run }: Step): Promise<void> {
    await run()
    if (this.finished.length > 0 && performance.now() >= this.saveAt) await this.save()
  }

  private finish(
    file: FileToRead,
    end: Reading & { kind: 'end' },
    counts: SourceCounts,
    words: string[],
  ): void {
    const { name: path, options, stamp, expected } = file
    const { source, fingerprint } = end
    for (const row of source.rejected) this.notes.rejectedRows.push({ file: path, ...row })
    for (const each of source.passedOver) this.notes.passedOver.push({ file: path, ...each })
    if (counts.funnel.sentences === 0) return
    // A project from someone else can name any path, so a rescan takes in no text that it had not counted.
    // An untouched file may still give other sentences than it gave an earlier version of Mekiki.
    if (expected && expected.fingerprint !== fingerprint && !isSameFile(expected, file)) {
      if (this.writer.sources.has(fingerprint)) return void this.notes.skipped.push(wasOverwritten(expected))
      return void this.notes.failed.push(hasChanged(path))
    }
    const twin = this.superseded.delete(fingerprint) ? undefined : this.writer.sources.get(fingerprint)
    this.met.add(fingerprint)
    // Unasked, a source is replaced only where nothing is lost: the file has grown at its end, or is the same file.
    const earlier = expected ? [] : this.earlierSources(file).filter((old) => !this.met.has(old.fingerprint))
    const replaced = earlier.filter(
      (old) => file.replace || (!twin && (end.extended.includes(old) || isSameFile(old, file))),
    )
    for (const old of replaced) this.superseded.add(old.fingerprint)
    if (twin && !expected) {
      if (stamp !== '' && (twin.path === path || !isWhereItWas(twin)))
        relocateSource(this.project, twin.id, { path, options, stamp })
      this.result[replaced.length > 0 ? 'replaced' : 'unchanged']++
      return
    }
    for (const old of earlier.filter((each) => !replaced.includes(each))) {
      const shared = sharedSentences(old, counts)
      // Another column or sheet of one file is no version of it.
      if (shared > 0 || old.stamp !== stamp)
        this.notes.keptBeside.push({ file: path, source: old.id, shared })
    }
    if (expected) replaced.push(expected)
    const { format, encoding = null, column = null } = source
    const { funnel, sketch } = counts
    this.finished.push({
      facts: {
        path,
        options,
        stamp,
        fingerprint,
        sketch,
        lexicon: this.lexicon,
        format,
        encoding,
        column,
        ...funnel,
      },
      packedTriples: packTriples(counts.triples, words),
      tallies: counts.tallies,
      sentences: counts.kept,
      replaces: replaced.map((old) => old.fingerprint),
    })
  }

  private async save(): Promise<void> {
    const [start, offered] = [performance.now(), this.finished]
    this.finished = []
    const added = await this.writer.change(offered)
    this.saveAt = performance.now() + WORK_PER_SAVE * (performance.now() - start)
    this.result.unchanged += offered.length - added.length
    for (const { facts, tallies, replaces } of added) {
      this.result.files++
      this.result.sentences += facts.sentences
      this.result.hits += facts.candidates
      if (replaces?.length) this.result.replaced++
      for (const key of tallies.candidates.keys.keys()) this.candidateKeys.add(key)
    }
  }
}

/** Each file dropped into a browser has a folder of its own, but one name may still be one document. */
const originOf = (path: string) => path.replace(/(?<=[\\/]dropped[\\/])[\da-f]{16}[\\/]/, '')

const isSameFile = (source: Source, { stamp, options }: FileToRead) =>
  source.stamp === stamp && JSON.stringify(source.options) === JSON.stringify(options)

const isWhereItWas = ({ path, stamp }: Source) => existsSync(path) && listedFile(path).stamp === stamp

/** Estimated from the share of the earlier source's sketch that was met. */
function sharedSentences(old: Source, { foundRanks, funnel }: SourceCounts): number {
  const found = old.sketch.filter((rank) => foundRanks.has(rank)).length
  return Math.min(funnel.sentences, Math.round((old.sentences * found) / old.sketch.length))
}

const wasOverwritten = ({ id, path }: Source): Localized => ({
  en: `${path}: it now holds another source's text, so source ${id} keeps its counts`,
  ja: `${path}: 現在は別の資料の内容になっているため、資料 ${id} は以前の集計を残しました`,
})

const hasChanged = (path: string): Localized => ({
  en: `${path}: it has changed, so its counts are kept; add it again with --replace to take in the new text in their place`,
  ja: `${path}: 内容が変わっているため、以前の集計を残しました。新しい内容に置き換えるには、置き換え (--replace) を指定して追加し直してください`,
})
