// Finds copies in files of texts, with no project.

import { inputFile } from '../../../core/inputs'
import { type ReportProgress, stream } from '../../../core/operation'
import { markedText } from '../../../engine/classify/content-keys'
import type { Instance } from '../../../engine/classify/instance'
import { findTwins } from '../../../engine/copies/twins'
import { readInstances } from '../../../formats/instances/read-instances'
import { instanceOptionsOf, instanceTableFields, type InstanceTableInput } from '../data/columns'

export interface Duplicate {
  id: string
  /** The id of its closest copy or near copy. */
  twin: string
  similarity: number
}

export const FINDING_COPIES = { en: 'Looking for copies', ja: '重複を探しています' }

/** The rows that have a copy or near copy: in `against` if it is given, and otherwise among themselves. */
export function findDuplicates(
  rows: readonly Instance[],
  against: readonly Instance[] | undefined,
  report: ReportProgress,
): Duplicate[] {
  const twins = findTwins(rows.map(markedText), against?.map(markedText), (fraction) =>
    report({ stage: FINDING_COPIES, fraction }),
  )
  return rows.flatMap(({ id }, at) => {
    const twin = twins[at]
    return twin ? { id, twin: (against ?? rows)[twin.at]!.id, similarity: twin.similarity } : []
  })
}

/** Lets go of all else that was read, which for a million rows is most of the memory. */
async function readTexts(path: string, input: InstanceTableInput) {
  const options = instanceOptionsOf({ ...input, labelColumn: null })
  const { instances, file, rejected } = await readInstances(path, options)
  return { instances, rejections: { file, rejected } }
}

const { labelColumn: _label, wordColumn: _word, domainColumn: _domain, ...textFields } = instanceTableFields

export default {
  duplicates: stream({
    access: 'none',
    input: {
      file: inputFile.describe('texts, with or without ids; - for stdin'),
      against: inputFile.optional().describe('look for the copies in this file instead, such as a test set'),
      ...textFields,
    },
    async run({ report }, input) {
      const own = await readTexts(input.file, input)
      const other = input.against === undefined ? undefined : await readTexts(input.against, input)
      const rows = findDuplicates(own.instances, other?.instances, report)
      return { rows, size: own.instances.length, leftOut: [own.rejections, other?.rejections ?? []].flat() }
    },
    command: {
      name: 'duplicates',
      description: 'list the texts that have a copy or a lightly edited copy',
      arguments: ['file'],
      async print({ rows, size, leftOut }, out) {
        leftOut.forEach(out.rejected)
        await out.rows(rows)
        if (!out.json) out.note(`Texts with a copy or near copy: ${rows.length} of ${size}`)
      },
    },
  }),
}
