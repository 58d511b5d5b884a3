import { onTestFinished } from 'vitest'
import { openProject } from './project'
import { scratch } from './vitest'

/** An empty project that is closed and removed when the running test ends. */
export function emptyProject(name = 'test.mekiki') {
  const project = openProject(scratch().path(name), { create: true })
  onTestFinished(() => project.close())
  return project
}

export const paraphrase = (n: string, form = 'する') => ({
  kind: 'paraphrase',
  key: `を\t与える\t${n}\t${form}`,
  group: 'を与える',
})
