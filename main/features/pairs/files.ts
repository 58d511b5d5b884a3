// Adds and removes files of pairs, and carries them between copies of a project.

import { createHash } from 'node:crypto'
import { z } from 'zod'
import type { ProjectPart } from '../../core/feature'
import { damaged } from '../../core/format'
import { erase } from '../../core/open'
import type { ReportProgress } from '../../core/operation'
import type { Project } from '../../core/project'
import { addRun, erasedFrom, retireIfHeld, writeInSlices } from '../../core/runs'
import { compareText, groupBy, range, sum } from '../../engine/collections'
import { parseNumber } from '../../engine/parse-number'
import { UserError } from '../../engine/user-error'
import type { Pair, ReadPair } from '../../formats/pairs/read-pairs'
import type { Json } from '../../formats/table/table'
import { pairKey } from './keys'
import {
  type PairCounts,
  type PairFile,
  pairFiles,
  type PairName,
  pairNames,
  PAIRS_RUN,
  pairsOfFile,
  pairsRevision,
  type StoredPair,
  systemsOf,
} from './pairs'

const SAVING = { en: 'Saving the pairs', ja: 'ペアを保存しています' }

export type NewPair = StoredPair & Partial<Pick<ReadPair, 'line' | 'hasOwnId'>>

export const withKeys = <Read extends Pair>(pairs: Read[]) =>
  pairs.map((pair) => Object.assign(pair, { key: pairKey(pair) }))

/**
 * The pairs that the project lacks. One with an id is known by that and its system. One without is known by its
 * texts, and is new only where the file has it more often than the project does.
 */
export function unknownPairs<Given extends NewPair>(
  project: Project,
  file: string,
  pairs: readonly Given[],
): Given[] {
  const systems = new Set(pairs.map(({ system }) => system))
  const stored = systemsOf(project).some(({ system }) => systems.has(system)) ? pairNames(project) : []
  const byId = groupBy<PairName & { line?: number }, string>(stored, ({ system, id }) => `${system}\0${id}`)
  const copies = groupBy(stored, ({ system, key }) => `${system}\0${key}`)
  return pairs.filter((pair) => {
    if (!pair.hasOwnId) return copies.size === 0 || !copies.get(`${pair.system}\0${pair.key}`)?.pop()
    const name = `${pair.system}\0${pair.id}`
    const namesakes = byId.get(name)
    if (!namesakes) return byId.set(name, [pair])
    if (namesakes.some(({ key }) => key === pair.key)) return false
    const { line } = namesakes[0]!
    const [en, ja] = line
      ? [`on line ${line} too, with other text`, `${line} 行目にもあり、文が異なります`]
      : [
          "in the project with other text; remove the earlier file, or name this file's system with --system",
          'すでに別の文で登録されています。前のファイルを削除するか、別のシステム名を付けてください',
        ]
    throw new UserError(
      `the id ${pair.id} of ${pair.system} is ${en}`,
      `${pair.system} の id ${pair.id} は${ja}`,
    ).at(file, pair.line)
  })
}

/** The columns in which every value is a number. */
function scoreColumnsIn(pairs: readonly Pair[]): string[] {
  const isNumeric = new Map<string, boolean>()
  for (const { extra } of pairs)
    for (const column in extra)
      if (isNumeric.get(column) !== false) isNumeric.set(column, scoreIn(extra[column]) !== undefined)
  return [...isNumeric].flatMap(([column, is]) => (is ? column : []))
}

/** The number in a cell of a score column. */
export const scoreIn = (cell: Json | undefined) =>
  typeof cell === 'number'
    ? cell
    : typeof cell === 'string'
      ? (parseNumber(cell) ?? parseNumber(cell, ','))
      : undefined

/** Saves them as one file, all or none. It fails if the project's pairs have changed since `revision`. */
export async function savePairs(
  project: Project,
  file: PairFile,
  pairs: readonly StoredPair[],
  revision: string,
  report?: ReportProgress,
): Promise<void> {
  if (pairs.length === 0) return
  // In the order of the index, a million rows are written several times as fast.
  const positions = range(pairs.length).sort((a, b) => compareText(pairs[a]!.key, pairs[b]!.key))
  await addRun<PairFile, PairCounts>(project, { kind: PAIRS_RUN, settings: file }, async (run) => {
    let written = 0
    await writeInSlices(project, positions, (position) => {
      const { key, id, system, source, candidate, context, references, extra } = pairs[position]!
      project.run(
        'INSERT INTO pairs (run, key, position, name, system, source, candidate, context, refs, extra) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)',
        run,
        key,
        position,
        id,
        system,
        source,
        candidate,
        context,
        references.length > 0 ? JSON.stringify(references) : null,
        extra && JSON.stringify(extra),
      )
      report?.({ stage: SAVING, fraction: ++written / pairs.length })
    })
    const systems = Array.from(
      groupBy(pairs, ({ system }) => system),
      ([system, own]): [string, number] => [system, own.length],
    )
    function onPublish() {
      if (
        pairsRevision(project)
          .split(',')
          .filter((id) => id !== String(run))
          .join() === revision
      )
        return
      throw new UserError(
        'other pairs were added or removed at the same time, so none of these was added; add them again',
        '同時に別のペアが追加または削除されたため、追加していません。もう一度追加してください',
      )
    }
    return { result: { systems, scoreColumns: scoreColumnsIn(pairs) }, onPublish }
  })
}

/** Names a file's pairs in any copy of the project. */
function digestOfFile(project: Project, run: number): string {
  const digest = createHash('sha256')
  for (const { key, system } of project.iterate<PairName>(
    'SELECT key, system FROM pairs WHERE run = ? ORDER BY position',
    run,
  ))
    digest.update(key + system)
  return digest.digest('hex')
}

/** Its answers stay, and count again if the same texts come back. */
export async function removePairFile(project: Project, id: number, report: ReportProgress) {
  const found = pairFiles(project).find((file) => file.id === id)
  if (!found) throw new UserError(`there is no file number ${id}`, `番号 ${id} のファイルはありません`)
  await erase(project, [digestOfFile(project, id)], (each) => retireIfHeld(each, found), report)
  return { removed: sum(found.result.systems.map(([, pairs]) => pairs)) }
}

const carriedPair = z.object({
  references: z.array(z.string()),
  extra: z.record(z.string(), z.json()).nullable(),
})

/** Each of the other copy's files that was not removed here, with those of its pairs that this copy lacks. */
function missingFiles(project: Project, other: Project) {
  const erased = erasedFrom(project)
  const offered = pairFiles(other).filter(
    ({ id }) => erased.length === 0 || !erased.includes(digestOfFile(other, id)),
  )
  const nameOf = ({ system, id, key }: PairName) => `${system}\0${id}\0${key}`
  const ours = new Set(offered.length > 0 ? pairNames(project).map(nameOf) : [])
  return offered.map(({ id, settings }) => ({
    name: String(settings.name),
    pairs: pairsOfFile(other, id).filter((pair) => !ours.has(nameOf(pair))),
  }))
}

const pairsPart = {
  title: { en: 'pairs', ja: 'ペア' },
  runKinds: [PAIRS_RUN],
  sourcePaths: (project) => pairFiles(project).flatMap(({ settings }) => settings.paths ?? []),
  preview: (project, other) => ({
    added: sum(missingFiles(project, other).map(({ pairs }) => pairs.length)),
  }),
  async merge(project, other) {
    const files = missingFiles(project, other)
    const isSound = (pair: StoredPair) => pair.key === pairKey(pair) && carriedPair.safeParse(pair).success
    if (!files.every(({ pairs }) => pairs.every(isSound))) throw damaged()
    for (const { name, pairs } of files) await savePairs(project, { name }, pairs, pairsRevision(project))
  },
} satisfies ProjectPart

export default [pairsPart]
