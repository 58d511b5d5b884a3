import { createHash } from 'node:crypto'
import { mkdirSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { z } from 'zod'
import { questionColumn } from '../../../core/answers/table'
import type { ReportOptions } from '../../../core/feature'
import {
  findGold,
  type FrozenItem,
  frozenItems,
  frozenWith,
  goldField,
  type GoldVersion,
  goldVersions,
} from '../../../core/gold'
import { allGuidelines } from '../../../core/guidelines'
import { flag, newFile, seed } from '../../../core/inputs'
import { personNamed } from '../../../core/log/roster'
import { job, query } from '../../../core/operation'
import type { Project } from '../../../core/project'
import { type Fields, type ItemKind, kindNamed, kindsByName } from '../../../core/review/kinds'
import { typedName } from '../../../core/review/scope'
import { compareText, getOrCreate, groupBy } from '../../../engine/collections'
import type { Vote } from '../../../engine/log/derive'
import { UserError } from '../../../engine/user-error'
import type { ReportSection } from '../../../formats/report/report'
import { writeReport } from '../../../formats/report/write-report'
import { writeTable } from '../../../formats/table/write-table'
import { writeAtomically } from '../../../formats/temporary-files'
import { scoredPart, scorerFor } from '../systems/systems'
import { agreementTables, labelTable, REPORT_WORDS, systemTables } from './tables'

/** All that is taken from the record of what was shown. */
const placeSchema = z.object({
  sentence: z.string(),
  source: z.string(),
  line: z.number(),
  start: z.number(),
  end: z.number(),
})

function placeShown(project: Project, { name, exampleOf }: ItemKind, key: string) {
  const context = project.value<string>(
    `SELECT e.context FROM items i JOIN events e ON e.item = i.id
     WHERE i.kind = ? AND i.key = ? AND e.context NOTNULL ORDER BY e.id`,
    [name, key],
  )
  // An answer from a file was shown nothing; the place is then that of an example.
  const shown: unknown = context === undefined ? exampleOf?.(project, key) : JSON.parse(context)
  const data = shown ? placeSchema.safeParse(shown).data : undefined
  // A source's folder would give away the computer it was read on.
  return data && { ...data, source: data.source.split(/[\\/]/).at(-1) }
}

/**
 * Ids, offsets and labels, without text or comments. The digest lets someone who holds the corpus check
 * that they have found the text that the offsets count in.
 */
export function releaseRows(project: Project, items: readonly FrozenItem[]) {
  const kinds = kindsByName(project)
  const questions = new Map<string, ReturnType<typeof questionColumn>>()
  return items
    .filter(({ verdict }) => verdict !== null)
    .map((item) => {
      const { fields, privateFields, textFields, question } = kinds.get(item.kind)!
      const named: Fields = {
        ...privateFields?.(project, item.key),
        ...fields(project, item.key),
        ...getOrCreate(questions, item.kind, () => questionColumn(project, item.kind)),
      }
      const { sentence, ...place } = placeShown(project, kinds.get(item.kind)!, item.key) ?? {
        sentence: undefined,
      }
      const text = sentence ?? named[textFields[0] ?? '']
      return {
        ...Object.fromEntries(Object.entries(named).filter(([name]) => !textFields.includes(name))),
        ...place,
        text_sha256: typeof text === 'string' ? createHash('sha256').update(text).digest('hex') : null,
        verdict: item.verdict,
        // A typed correction is text too.
        value: question.type === 'text' ? null : item.value,
        basis: item.basis,
        votes: item.votes.map(([annotator, verdict, value]) => [
          annotator,
          scoredPart(question, { verdict, value }),
        ]),
      }
    })
}

const publishFields = {
  folder: newFile.describe('a new folder'),
  gold: goldField,
  language: z.enum(['en', 'ja']).default('en').describe("the report's language"),
  names: flag("show the annotators' names instead of A1, A2…"),
  seed,
}

/** Under A1, A2… or their present names. Two who have been joined since were two voters, and keep their own. */
function withShownNames(project: Project, items: FrozenItem[], isNamed = false): FrozenItem[] {
  const names = [...new Set(items.flatMap(({ votes }) => votes.map(([annotator]) => annotator)))].sort(
    compareText,
  )
  const shown = new Map<string, string>()
  for (const [person, own] of groupBy(names, (name) => personNamed(project, name)))
    for (const name of own)
      shown.set(name, isNamed ? (own.length > 1 ? name : person) : `A${names.indexOf(name) + 1}`)
  const renamed = ([annotator, ...answer]: Vote): Vote => [shown.get(annotator)!, ...answer]
  return items.map((item) => ({ ...item, votes: item.votes.map(renamed) }))
}

function kindReport(
  project: Project,
  gold: GoldVersion,
  items: FrozenItem[],
  { language, seed }: ReportOptions,
) {
  const words = REPORT_WORDS[language]
  const scorer = scorerFor(project, gold.id, seed)
  const release = project.reading(() => releaseRows(project, items))
  const tables = [
    labelTable(kindNamed(project, gold.kind), items, words),
    ...agreementTables(kindNamed(project, gold.kind), items, words),
    ...systemTables(scorer, words),
  ]
  const followed = JSON.parse(gold.guidelines) as string[]
  const section: ReportSection = {
    name: 'gold',
    title: words.title(gold.name),
    source: words.source(gold.name),
    paragraphs: [
      words.subtitle(
        kindNamed(project, gold.kind).title[language],
        release.length,
        // Swedish writes a date as 2025-01-31.
        new Date(gold.createdAt).toLocaleDateString('sv'),
      ),
    ],
    tables,
    appendices: allGuidelines(project)
      .filter(({ id }) => followed.includes(id))
      .map(({ number, text }) => ({ title: words.guidelines(number), text })),
  }
  return { section, release }
}

/** A section for each question that was frozen under the version's name. One person has one name in them all. */
function goldReport(project: Project, name: string | undefined, options: ReportOptions) {
  const golds = frozenWith(project, findGold(project, name))
  const frozen = golds.flatMap(({ id }) => frozenItems(project, id))
  const byKind = groupBy(withShownNames(project, frozen, options.names), ({ kind }) => kind)
  const reports = golds.map((gold) => kindReport(project, gold, byKind.get(gold.kind) ?? [], options))
  const sections = reports.map(({ section }, index): ReportSection => {
    if (golds.length === 1) return section
    const question = typedName(project, golds[index]!.kind)
    const named = <Part extends { name: string; title: string }>(part: Part) => ({
      ...part,
      name: `${part.name}-${question}`,
      title: `${part.title}: ${question}`,
    })
    return {
      ...named(section),
      tables: section.tables.map(named),
      appendices: index === golds.length - 1 ? section.appendices : [],
    }
  })
  return { name: golds[0]!.name, sections, release: reports.flatMap(({ release }) => release) }
}

const sourcesWithResults = async (project: Project) =>
  (await project.catalog.loadReports()).filter(({ hasResults }) => hasResults(project))

const TITLE = { en: 'Report', ja: 'レポート' }

export default {
  /** What a report would hold, besides a gold version. */
  reportContents: query({
    run: async ({ project }) => (await sourcesWithResults(project)).map(({ title }) => title),
  }),

  publish: job({
    title: { en: 'Publishing', ja: 'レポートの作成' },
    access: 'read',
    input: publishFields,
    async run({ project, report: onProgress }, { language, names = false, seed, ...input }) {
      const folder = resolve(input.folder)
      onProgress({ stage: { en: 'Working out the figures', ja: '数値を計算しています' } })
      const options = { language, names, seed }
      const hasGold = input.gold !== undefined || goldVersions(project).length > 0
      const gold = hasGold ? goldReport(project, input.gold, options) : undefined
      const sections = gold?.sections ?? []
      for (const source of await sourcesWithResults(project))
        sections.push(...(await source.sections(project, options)))
      if (sections.length === 0) {
        throw new UserError(
          'there is nothing to report: no gold version has been frozen yet, and nothing has been evaluated',
          'レポートに載せるものがありません。正解データの版も、評価の結果もまだありません',
        )
      }

      onProgress({ stage: { en: 'Writing the files', ja: 'ファイルを書き出しています' } })
      mkdirSync(dirname(folder), { recursive: true })
      await writeAtomically(folder, async (draft) => {
        mkdirSync(draft)
        await writeReport(draft, { language, title: TITLE[language], sections })
        if (!gold) return
        const columns = [...new Set(gold.release.flatMap((row) => Object.keys(row)))]
        for (const name of ['release.jsonl', 'release.csv'])
          await writeTable(join(draft, name), gold.release, { columns })
      })
      return {
        gold: gold?.name ?? null,
        items: gold?.release.length ?? 0,
        report: join(folder, 'report.html'),
      }
    },
    command: {
      name: 'publish',
      description:
        "write a report of the project's results with its tables and charts, and release any gold version without text",
      arguments: ['folder'],
      print: (result, out) =>
        out.object(out.json || result.gold !== null ? result : { report: result.report }),
    },
  }),
}
