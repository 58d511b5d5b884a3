import type { Project } from '../project'
import { addRun, readBlob, writeBlob } from '../runs'
import { writeInSlices } from '../slices'
import type { ProjectPart } from '../team/merge/contract'
import { addSuspect, listRankings, RANKING } from './rankings'

function missingRankings(project: Project, other: Project) {
  const held = new Set(listRankings(project).map(({ settings }) => settings.uuid))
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

export default {
  title: { en: 'ranked tables', ja: '表のランキング' },
  runKinds: [RANKING],
  preview: (project, other) => ({ added: missingRankings(project, other).length }),
  merge,
} satisfies ProjectPart
