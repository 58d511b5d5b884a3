import type { ProjectPart } from '../../../core/feature'
import { damaged } from '../../../core/format'
import type { Project } from '../../../core/project'
import { groupBy } from '../../../engine/collections'
import { spanFault } from '../../../formats/instances/read-instances'
import { ANALYSIS_RUN } from '../models/findings'
import { type KeyedInstance, saveInstances } from './add'
import {
  allInstances,
  digestOf,
  digestOfKey,
  FILE_RUN,
  filesRevision,
  instanceFiles,
  originalRows,
  toInstance,
  wordOfKey,
} from './instances'

function missingFrom(project: Project, other: Project) {
  const known = new Set(allInstances(project).map(({ key }) => key))
  return new Map(allInstances(other).flatMap((each) => (known.has(each.key) ? [] : [[each.key, each]])))
}

const isSound = ({ key, value }: KeyedInstance) =>
  digestOfKey(key) === digestOf(value) && wordOfKey(key) === (value.word ?? '') && !spanFault(value)

/** Instances keep their keys, so that the other copy's decisions still name them. */
const instancesPart = {
  title: { en: 'instances', ja: '事例' },
  // An analysis is not carried over, but nothing is lost with it.
  runKinds: [FILE_RUN, ANALYSIS_RUN],
  sourcePaths: (project) => instanceFiles(project).flatMap(({ settings }) => settings.path ?? []),
  preview: (project, other) => ({ added: missingFrom(project, other).size }),
  async merge(project, other) {
    const missing = missingFrom(project, other)
    const rows = [...originalRows(other)].flatMap((row) => {
      const instance = missing.get(row.key)
      return missing.delete(row.key) ? { ...row, value: toInstance(instance!), filled: instance!.filled } : []
    })
    if (!rows.every(isSound)) throw damaged()
    const byFile = groupBy(rows, ({ run }) => run)
    for (const { id, settings } of instanceFiles(other)) {
      const records = byFile.get(id)
      if (!records) continue
      const file = { name: String(settings.name), columns: Object.keys(records[0]!.original), records }
      await saveInstances(project, file, { version: filesRevision(project) })
    }
  },
} satisfies ProjectPart

export default [instancesPart]
