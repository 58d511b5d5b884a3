import { mkdirSync, renameSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { type FrozenItem, frozenItems } from '../../../core/gold'
import { allGuidelines } from '../../../core/guidelines'
import { defineJob } from '../../../core/job'
import { readProject } from '../../../core/open'
import type { Project } from '../../../core/project'
import { kindNamed } from '../../../core/review/kinds'
import { compareText } from '../../../engine/collections'
import type { Vote } from '../../../engine/log/derive'
import type { Localized } from '../../../engine/user-error'
import type { Report } from '../../../formats/report/report'
import { writeReport } from '../../../formats/report/write-report'
import { writeTable } from '../../../formats/table/write-table'
import { draftOf, refuseExisting } from '../../../formats/temporary-files'
import { scorerFor } from '../systems'
import { REPORT_WORDS } from './messages'
import { releaseRows } from './release'
import { agreementTables, labelTable, systemTables } from './tables'

export interface PublishInput {
  project: string
  /** It must not exist yet. */
  folder: string
  gold?: string
  language: keyof Localized
  /** Show the annotators' names instead of A1, A2… */
  names?: boolean
  seed?: number
}

function withoutNames(items: FrozenItem[]): FrozenItem[] {
  const names = [...new Set(items.flatMap(({ votes }) => votes.map(([annotator]) => annotator)))].sort(
    compareText,
  )
  const hidden = ([annotator, ...decision]: Vote): Vote => [`A${names.indexOf(annotator) + 1}`, ...decision]
  return items.map((item) => ({ ...item, votes: item.votes.map(hidden) }))
}

function prepare(project: Project, { gold: name, language, names, seed }: PublishInput) {
  const words = REPORT_WORDS[language]
  const scorer = scorerFor(project, name, seed)
  const { gold } = scorer
  const frozen = frozenItems(project, gold.id)
  const items = names ? frozen : withoutNames(frozen)
  const release = releaseRows(project, items)
  const tables = [
    labelTable(items, words),
    ...agreementTables(gold.kind, items, words),
    ...systemTables(scorer, words),
  ]
  const [guideline] = allGuidelines(project)
  const report: Report = {
    language,
    title: words.title(gold.name),
    subtitle: words.subtitle(
      kindNamed(gold.kind).title[language],
      release.length,
      gold.createdAt.slice(0, 10),
    ),
    tables: tables.filter(({ rows }) => rows.length > 0),
    appendix: guideline && { title: words.guidelines(guideline.number), text: guideline.text },
  }
  return { gold, report, release, source: words.source(gold.name) }
}

export default defineJob({
  name: 'publish',
  title: { en: 'Publishing', ja: 'レポートの作成' },
  async run(input: PublishInput, onProgress) {
    const folder = resolve(input.folder)
    refuseExisting(folder)
    onProgress({ stage: { en: 'Working out the figures', ja: '数値を計算しています' } })
    const { gold, report, release, source } = await readProject(input.project, (project) =>
      prepare(project, input),
    )
    onProgress({ stage: { en: 'Writing the files', ja: 'ファイルを書き出しています' } })
    const draft = draftOf(folder)
    try {
      mkdirSync(draft.path, { recursive: true })
      await writeReport(draft.path, report, source)
      const columns = [...new Set(release.flatMap((row) => Object.keys(row)))]
      for (const name of ['release.jsonl', 'release.csv'])
        await writeTable(join(draft.path, name), release, { columns })
      renameSync(draft.path, folder)
    } finally {
      draft.discard()
    }
    return { gold: gold.name, items: release.length, report: join(folder, 'report.html') }
  },
})
