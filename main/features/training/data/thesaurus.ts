import { cached, type Project } from '../../../core/project'
import { addRun, listRuns, readBlob, retireRun, runsRevision, writeBlob } from '../../../core/runs'
import type { Thesaurus } from '../../../engine/classify/instance'
import type { FileSettings } from './instances'

type Origin = Pick<FileSettings, 'name' | 'path'>

const KIND = 'thesaurus'

export const thesaurusRuns = (project: Project) => listRuns<Origin, { words: number }>(project, KIND)

export const thesaurusRevision = (project: Project) => runsRevision(project, KIND)

export function describeThesaurus(project: Project) {
  const [run] = thesaurusRuns(project)
  return run ? { name: run.settings.name, words: run.result.words } : null
}

export const thesaurusOf = cached((project): Thesaurus | undefined => {
  const [run] = thesaurusRuns(project)
  const json = run && Buffer.from(readBlob(project, run.id, KIND)).toString()
  return json ? new Map(JSON.parse(json) as [string, string[]][]) : undefined
}, thesaurusRevision)

/** Returns how many there were. */
export function removeThesaurus(project: Project, except?: number): number {
  const going = thesaurusRuns(project).filter(({ id }) => id !== except)
  for (const { id } of going) retireRun(project, id)
  return going.length
}

/** Replaces the project's thesaurus. */
export async function saveThesaurus(project: Project, file: Origin, thesaurus: Thesaurus): Promise<void> {
  await addRun(project, { kind: KIND, settings: file }, async (run) => {
    await writeBlob(project, run, KIND, Buffer.from(JSON.stringify([...thesaurus])))
    return { result: { words: thesaurus.size }, onPublish: () => removeThesaurus(project, run) }
  })
}
