import { randomUUID } from 'node:crypto'
import { basename } from 'node:path'
import type { ProjectPart } from '../../core/feature'
import { cached, type Project } from '../../core/project'
import { addRun, erasedFrom, listRuns, readBlob, writeBlob, writeInSlices } from '../../core/runs'
import { describeTerms } from '../../engine/ratio/explain'
import type { Caution } from '../../engine/ratio/labels'
import { rankOrder, scoreHistogram, suspectsOf } from '../../engine/ratio/ranked-rows'
import type { Ranking, Split } from '../../engine/ratio/ranking'
import { defaultThreshold, type Threshold } from '../../engine/ratio/threshold'
import { UserError } from '../../engine/user-error'
import type { RejectedRow } from '../../formats/table/table'
import { jsonBytes, type OrderedRanking, readJsonBlob, readRanking, writeRanking } from './blobs'
import { suspectCards } from './row-cards'

export const RANKING = 'ranking'
const MOST_SUSPECTS = 1000
const MOST_REJECTED = 1000

/** How a ranking was made. `uuid` names it in every copy of the project. */
export interface RankingSettings {
  uuid: string
  /** Where its tables were on this computer. */
  paths?: string[]
  test: Split | { kind: 'file'; trainedOn: string } | { kind: 'model'; name?: string }
  name?: string
  /** Without one, the model's default applies. */
  threshold?: Threshold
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
  /** The ranked rows are those that the model learned from. */
  isInSample?: boolean
}

function summaryOf(
  ranking: OrderedRanking,
  { rejections, cautions, doubted, isInSample }: RankingNotes,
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
    isInSample,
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

/** Says what is ranked, for which class, and whatever was not left at its default. It suits either language. */
export function usualName(
  { file, positive }: Pick<RankingTitle, 'file' | 'positive'>,
  test?: RankingSettings['test'],
  estimator = 'auto',
): string {
  const parts = [basename(file), positive]
  if (estimator !== 'auto') parts.push(estimator)
  if (test?.kind === 'hold-out') parts.push(`${Math.round(100 * test.share)}%`)
  return parts.join(' · ') + (test?.kind === 'file' ? ` ← ${test.trainedOn}` : '')
}

function untaken(name: string, taken: Set<string>): string {
  let unique = name
  for (let copy = 2; taken.has(unique); copy++) unique = `${name} (${copy})`
  return unique
}

/** Keeps a ranking with its rows, so that it needs its file no more, and queues its suspects. */
export async function addRanking(
  project: Project,
  unordered: Ranking,
  {
    test,
    paths,
    seed,
    name,
    threshold,
    ...notes
  }: RankingNotes & Omit<RankingSettings, 'uuid'> & { seed?: number },
): Promise<number> {
  const file = basename(unordered.table.file)
  const ranking = { ...unordered, table: { ...unordered.table, file }, order: rankOrder(unordered.scores) }
  const { label, positive, scorer } = ranking.models[0]!
  const suspects = suspectCards(ranking, suspectsOf(ranking).slice(0, MOST_SUSPECTS))
  const taken = new Set(listRankings(project).map((each) => each.name))
  name = untaken(name ?? usualName({ file, positive }, test, scorer.estimator), taken)
  const plan = { kind: RANKING, settings: { uuid: randomUUID(), test, paths, name, threshold }, seed }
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

/** Newest first. No two have one name, even where they were merged in or made before rankings had names. */
export function listRankings(project: Project) {
  const taken = new Set<string>()
  return listRuns<RankingSettings, RankingTitle>(project, RANKING)
    .reverse()
    .map((run) => {
      const name = untaken(run.settings.name ?? usualName(run.result, run.settings.test), taken)
      taken.add(name)
      return { ...run, name }
    })
    .reverse()
}

export function findRanking(project: Project, id: number) {
  const run = listRankings(project).find((each) => each.id === id)
  if (run) return run
  throw new UserError('this project has no such ranking', 'そのランキングはこのプロジェクトにありません')
}

export function changeRanking(
  project: Project,
  id: number,
  change: Pick<RankingSettings, 'name' | 'threshold'>,
): void {
  if (listRankings(project).some((each) => each.id !== id && each.name === change.name))
    throw new UserError(
      `another ranking is called ${change.name}`,
      `「${change.name}」という名前のランキングがすでにあります`,
    )
  project.transaction(() => {
    const settings = { ...findRanking(project, id).settings, ...change }
    project.run('UPDATE runs SET settings = ? WHERE id = ?', JSON.stringify(settings), id)
  })
}

export function rankingSummary(project: Project, id: number) {
  const { result, settings, name } = findRanking(project, id)
  return {
    id,
    name,
    ...result,
    test: settings.test,
    ...readJsonBlob<ReturnType<typeof summaryOf>>(project, id, 'summary'),
  }
}

const lastLoaded = cached((): { id?: number; uuid?: string; ranking?: OrderedRanking } => ({}))

export const isLoaded = (project: Project, id: number) => lastLoaded(project).id === id

/** Only the ranking last asked for stays in memory. */
export function loadRanking(project: Project, id: number): OrderedRanking {
  const { uuid } = findRanking(project, id).settings
  const last = lastLoaded(project)
  if (last.uuid !== uuid) Object.assign(last, { id, uuid, ranking: readRanking(project, id) })
  return last.ranking!
}

export const thresholdOf = (project: Project, id: number) =>
  findRanking(project, id).settings.threshold ?? defaultThreshold(loadRanking(project, id).models[0]!)

function missingRankings(project: Project, other: Project) {
  const held = new Set([
    ...erasedFrom(project),
    ...listRankings(project).map(({ settings }) => settings.uuid),
  ])
  return listRankings(other)
    .filter(({ settings }) => !held.has(settings.uuid))
    .reverse()
}

/** Those that both copies hold, and that the other has named or cut otherwise. */
function differingRankings(project: Project, other: Project) {
  const choicesOf = ({ name, threshold }: RankingSettings) => JSON.stringify([name, threshold?.value])
  const own = new Map(listRankings(project).map(({ settings }) => [settings.uuid, choicesOf(settings)]))
  return listRankings(other).filter(
    ({ settings }) => own.has(settings.uuid) && own.get(settings.uuid) !== choicesOf(settings),
  )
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

export const rankingsPart = {
  title: { en: 'ranked tables', ja: '表のランキング' },
  runKinds: [RANKING],
  sourcePaths: (project) => listRankings(project).flatMap(({ settings }) => settings.paths ?? []),
  preview: (project, other) => ({
    added: missingRankings(project, other).length,
    kept: differingRankings(project, other).length,
  }),
  merge,
} satisfies ProjectPart
