// Keeps the scores of a project's pairs. Each batch is a blob of its file's run, so it goes when the file is
// removed, and work that was cancelled goes on where it stopped.
import type { ReportProgress } from '../../../core/operation'
import { cached, lagging, type Project } from '../../../core/project'
import { getOrCreate, range, sum } from '../../../engine/collections'
import { pairFiles, pairsOfFile, pairsRevision } from '../pairs'
import { batchCount, batchOf, type BatchScores, scoreBatch, scoreBatches, type ScoreGroup } from './batches'

/** Raise it with any change to a score or to the size of a batch, and the scores are worked out again. */
const VERSION = 1

interface Place {
  run: number
  part: number
  group: ScoreGroup
  /** Of the blob. */
  name: string
}

const placesOf = (project: Project, group: ScoreGroup): Place[] =>
  pairFiles(project).flatMap(({ id: run, result }) =>
    range(batchCount(sum(result.systems.map(([, pairs]) => pairs)))).map((part) => ({
      run,
      part,
      group,
      name: `${group} scores ${VERSION}`,
    })),
  )

/** What this connection has read or worked out. */
const held = cached(() => new Map<string, BatchScores>(), lagging(pairsRevision))
const idOf = ({ run, part, name }: Place) => `${run} ${part} ${name}`

const AT_PLACE = 'FROM blobs WHERE run = ? AND name = ? AND part = ?'
const isSaved = (project: Project, { run, name, part }: Place) =>
  project.get(`SELECT 1 ${AT_PLACE}`, run, name, part) !== undefined

function* batchesAt(project: Project, places: readonly Place[]) {
  let file: { run: number; pairs: ReturnType<typeof pairsOfFile> } | undefined
  for (const { run, part, group } of places) {
    if (file?.run !== run) file = { run, pairs: pairsOfFile(project, run) }
    yield batchOf(group, file.pairs, part)
  }
}

const unsaved = (project: Project, groups: readonly ScoreGroup[]) =>
  groups.flatMap((group) => placesOf(project, group)).filter((place) => !isSaved(project, place))

const unknown = (project: Project, groups: readonly ScoreGroup[]) =>
  unsaved(project, groups).filter((place) => !held(project).has(idOf(place)))

async function* scoredAt(project: Project, places: readonly Place[], report?: ReportProgress) {
  let at = 0
  for await (const scores of scoreBatches(batchesAt(project, places), places.length, report)) {
    held(project).set(idOf(places[at]!), scores)
    yield [places[at++]!, scores] as const
  }
}

/** Works out on every core what `scoresOf` would otherwise have to on one. It writes nothing. */
export async function prepareScores(
  project: Project,
  groups: readonly ScoreGroup[],
  report?: ReportProgress,
) {
  for await (const _ of scoredAt(project, unknown(project, groups), report));
}

export async function saveScores(project: Project, groups: readonly ScoreGroup[], report?: ReportProgress) {
  for await (const [{ run, name, part }, scores] of scoredAt(project, unsaved(project, groups), report)) {
    // The file may have been removed meanwhile, or another program may have saved the same scores.
    project.run(
      'INSERT OR IGNORE INTO blobs (run, name, part, bytes) SELECT id, ?, ?, ? FROM runs WHERE id = ? AND published',
      [name, part, Buffer.from(JSON.stringify(scores)), run],
    )
  }
}

/** Whether the scores are saved, or so few that they are quick to work out. */
export const areScoresAtHand = (project: Project, groups: readonly ScoreGroup[]) =>
  sum(pairFiles(project).flatMap(({ result }) => result.systems.map(([, pairs]) => pairs))) <= 2000 ||
  unsaved(project, groups).length === 0

/** Every batch, in the order of `allPairs`. */
export function scoresOf(project: Project, group: ScoreGroup): BatchScores[] {
  const [missing, known] = [unknown(project, [group]), held(project)]
  let at = 0
  for (const batch of batchesAt(project, missing)) known.set(idOf(missing[at++]!), scoreBatch(batch))
  return placesOf(project, group).map((place) =>
    getOrCreate(known, idOf(place), () => {
      const bytes = project.value<Buffer>(`SELECT bytes ${AT_PLACE}`, place.run, place.name, place.part)!
      return JSON.parse(bytes.toString()) as BatchScores
    }),
  )
}
