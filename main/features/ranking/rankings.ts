import { randomUUID } from 'node:crypto'
import { basename } from 'node:path'
import type { ProjectPart } from '../../core/feature'
import { cached, type Project } from '../../core/project'
import { addRun, erasedFrom, findRun, listRuns, readBlob, writeBlob, writeInSlices } from '../../core/runs'
import { describeTerms } from '../../engine/ratio/explain'
import type { Caution } from '../../engine/ratio/labels'
import { rankOrder, scoreHistogram, suspectsOf } from '../../engine/ratio/ranked-rows'
import type { Ranking, Split } from '../../engine/ratio/ranking'
import { UserError } from '../../engine/user-error'
import type { RejectedRow } from '../../formats/table/table'
import { jsonBytes, type OrderedRanking, readJsonBlob, readRanking, writeRanking } from './blobs'
import { suspectCards } from './rows'

export const RANKING = 'ranking'
const MOST_SUSPECTS = 1000
const MOST_REJECTED = 1000

/** How a ranking was made. `uuid` names it in every copy of the project. */
export interface RankingSettings {
  uuid: string
  /** Where its tables were on this computer. */
  paths?: string[]
  test: Split | { kind: 'file'; trainedOn: string } | { kind: 'model' }
}

export interface RankingTitle {
  file: string
  label: string
  positive: string
  rows: number
}

export interface RankingNotes {
  /** Of each file read; the ranked one is last. */
  rejections: { file: string; rejected: RejectedRow[] }[]
  cautions: Caution[]
  /** Training rows that were left out because someone judged them mislabelled. */
  doubted: number
}

function summaryOf(
  ranking: OrderedRanking,
  { rejections, cautions, doubted }: RankingNotes,
  suspects: number,
) {
  const model = ranking.models[0]!
  const { estimator, smoothing, sizes } = model.scorer
  return {
    columns: ranking.table.columns.map(({ name }) => name),
    estimator,
    lambda: smoothing.lambda,
    trained: sizes,
    terms: describeTerms(model),
    skipped: model.skipped,
    evaluation: ranking.evaluation,
    unseen: ranking.unseen,
    histogram: scoreHistogram(ranking, ranking.order),
    suspects,
    doubted,
    cautions: cautions.map((caution) => ({ ...caution, file: basename(caution.file) })),
    rejections: rejections.map(({ file, rejected }) => ({
      file: basename(file),
      total: rejected.length,
      rejected: rejected.slice(0, MOST_REJECTED),
    })),
  }
}

export function addSuspect(
  project: Project,
  run: number,
  position: number,
  { key, card }: { key: string; card: string },
): void {
  project.run(
    'INSERT INTO suspect_rows (run, position, key, card) VALUES (?, ?, ?, ?)',
    run,
    position,
    key,
    card,
  )
}

/** Keeps a ranking with its rows, so that it needs its file no more, and queues its suspects. */
export async function addRanking(
  project: Project,
  unordered: Ranking,
  { test, paths, seed, ...notes }: RankingNotes & Omit<RankingSettings, 'uuid'> & { seed?: number },
): Promise<number> {
  const file = basename(unordered.table.file)
  const ranking = { ...unordered, table: { ...unordered.table, file }, order: rankOrder(unordered.scores) }
  const { label, positive } = ranking.models[0]!
  const suspects = suspectCards(ranking, suspectsOf(ranking).slice(0, MOST_SUSPECTS))
  const plan = { kind: RANKING, settings: { uuid: randomUUID(), test, paths }, seed }
  const { id } = await addRun<RankingSettings, RankingTitle>(project, plan, async (run) => {
    await writeRanking(project, run, ranking)
    await writeBlob(project, run, 'summary', jsonBytes(summaryOf(ranking, notes, suspects.length)))
    await writeInSlices(project, suspects.entries(), ([position, suspect]) =>
      addSuspect(project, run, position, suspect),
    )
    return { result: { file, label, positive, rows: ranking.order.length } }
  })
  return id
}

/** Newest first. */
export const listRankings = (project: Project) => listRuns<RankingSettings, RankingTitle>(project, RANKING)

export function findRanking(project: Project, id: number) {
  const run = findRun<RankingSettings, RankingTitle>(project, id)
  if (run && project.value('SELECT kind FROM runs WHERE id = ?', id) === RANKING) return run
  throw new UserError('this project has no such ranking', 'そのランキングはこのプロジェクトにありません')
}

export function rankingSummary(project: Project, id: number) {
  const { result, settings } = findRanking(project, id)
  return {
    id,
    ...result,
    test: settings.test,
    ...readJsonBlob<ReturnType<typeof summaryOf>>(project, id, 'summary'),
  }
}

const lastLoaded = cached((): { id?: number; ranking?: OrderedRanking } => ({}))

/** Only the ranking last asked for stays in memory. */
export function loadRanking(project: Project, id: number): OrderedRanking {
  findRanking(project, id)
  const last = lastLoaded(project)
  if (last.id !== id) Object.assign(last, { id, ranking: readRanking(project, id) })
  return last.ranking!
}

function missingRankings(project: Project, other: Project) {
  const held = new Set([
    ...erasedFrom(project),
    ...listRankings(project).map(({ settings }) => settings.uuid),
  ])
  return listRankings(other)
    .filter(({ settings }) => !held.has(settings.uuid))
    .reverse()
}

async function merge(project: Project, other: Project): Promise<void> {
  for (const { id, settings, seed, result } of missingRankings(project, other)) {
    await addRun(project, { kind: RANKING, settings, seed: seed ?? undefined }, async (run) => {
      for (const { name } of other.all<{ name: string }>(
        'SELECT DISTINCT name FROM blobs WHERE run = ?',
        id,
      )) {
        await writeBlob(project, run, name, new Uint8Array(readBlob(other, id, name)))
      }
      const suspects = other.all<{ key: string; card: string }>(
        'SELECT key, card FROM suspect_rows WHERE run = ? ORDER BY position',
        id,
      )
      await writeInSlices(project, suspects.entries(), ([position, suspect]) =>
        addSuspect(project, run, position, suspect),
      )
      return { result }
    })
  }
}

const rankingsPart = {
  title: { en: 'ranked tables', ja: '表のランキング' },
  runKinds: [RANKING],
  sourcePaths: (project) => listRankings(project).flatMap(({ settings }) => settings.paths ?? []),
  preview: (project, other) => ({ added: missingRankings(project, other).length }),
  merge,
} satisfies ProjectPart

export default [rankingsPart]
