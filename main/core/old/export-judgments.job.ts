import { sum } from '../../engine/collections'
import { writeTable } from '../../formats/table/write-table'
import { answerColumns, answerCounts, answerRows } from '../answers/table'
import { defineJob } from '../job'
import { readProject } from '../open'

interface Input {
  project: string
  /** Its extension gives the format. */
  path: string
  /** By default, all that have answers. */
  kinds?: string[]
}

const stage = { en: 'Writing rows', ja: '行を書き出しています' }

export default defineJob({
  name: 'export-judgments',
  title: { en: 'Exporting judgments', ja: '判定の書き出し' },
  run: (input: Input, report) =>
    readProject(input.project, async (project) => {
      const counts = answerCounts(project)
      const kinds = input.kinds ?? counts.map(({ kind }) => kind)
      const total = sum(counts.filter(({ kind }) => kinds.includes(kind)).map(({ answers }) => answers))
      const rows = answerRows(project, kinds)
      try {
        const exported = await writeTable(input.path, rows, {
          columns: answerColumns(project, kinds),
          onProgress: (written) => report({ stage, fraction: written / Math.max(1, total) }),
        })
        return { path: input.path, exported }
      } finally {
        // A failed write may leave the query open, and the project could then not be closed.
        rows.return()
      }
    }),
})
