import { z } from 'zod'
import type { ProjectPart } from '../../../core/feature'
import { damaged } from '../../../core/format'
import type { Project } from '../../../core/project'
import { spanFault } from '../../../formats/instances/read-instances'
import type { JsonRecord } from '../../../formats/table/table'
import { AUDIT_RUN, MISLEADING_RUN } from '../audit/remarks'
import { ANALYSIS_RUN, CHECK_RUNS } from '../models/findings'
import { modelsPart } from '../own-models/merge'
import { type KeyedInstance, saveInstances } from './add'
import {
  allInstances,
  digestOf,
  digestOfKey,
  FILE_RUN,
  instanceFiles,
  offeredFiles,
  rowsOfFile,
  toInstance,
  wordOfKey,
} from './instances'
import { thesaurusRuns } from './thesaurus'

/** The other copy's instances that this one lacks, or has without the label. */
function countMissing(project: Project, other: Project): number {
  const labels = new Map(allInstances(project).map(({ key, given }) => [key, given]))
  const offered = offeredFiles(project, other).flatMap(({ id }) => rowsOfFile(other, id))
  return new Set(
    offered.filter(({ key, given }) => !labels.has(key) || (given && !labels.get(key))).map(({ key }) => key),
  ).size
}

/** It has no path, which would tell of another computer. */
const carriedSettings = z.object({
  name: z.string(),
  columns: z.array(z.string()),
  fieldColumns: z.record(z.string(), z.string()).optional(),
  skipped: z.array(z.int()).optional(),
})

const isSound = ({ key, value }: KeyedInstance) =>
  digestOfKey(key) === digestOf(value) && wordOfKey(key) === (value.word ?? '') && !spanFault(value)

/** Instances keep their keys, so that the other copy's decisions still name them. */
const instancesPart = {
  title: { en: 'instances', ja: '事例' },
  // An analysis or audit is not carried over, but nothing is lost with it.
  runKinds: [FILE_RUN, ANALYSIS_RUN, AUDIT_RUN, MISLEADING_RUN, ...Object.values(CHECK_RUNS)],
  sourcePaths: (project) =>
    [...instanceFiles(project), ...thesaurusRuns(project)].flatMap(({ settings }) => settings.path ?? []),
  preview: (project, other) => ({ added: countMissing(project, other) }),
  async merge(project, other) {
    const files = offeredFiles(project, other).map(({ id, settings }) => {
      const records = rowsOfFile(other, id).map((row) => {
        const original = JSON.parse(row.original) as JsonRecord
        return { key: row.key, filled: row.filled, value: toInstance(row), original }
      })
      const { data: file } = carriedSettings.safeParse(settings)
      if (!file || !records.every(isSound) || new Set(records.map(({ key }) => key)).size < records.length)
        throw damaged()
      return { file, records }
    })
    for (const { file, records } of files) await saveInstances(project, file, records)
  },
} satisfies ProjectPart

export default [instancesPart, modelsPart]
