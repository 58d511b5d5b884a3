import type { QueueSource } from '../review/contract'
import { currentAnalysis, type Reason } from './findings'
import { DECISION_KIND } from './keys'
import { orderedQueue } from './ordered-queue'

const SELECTIONS: Record<Reason | 'all', string> = {
  all: 'suspicion NOTNULL ORDER BY suspicion DESC',
  mislabelled: 'mislabelled ORDER BY suspicion DESC',
  unlike: 'unlike ORDER BY unlikeness DESC',
  conflict: 'conflicts NOTNULL ORDER BY suspicion DESC',
}

/** `suspects:REASON` or `suspects:REASON:WORD`: source instances, the most suspect first. */
export default {
  name: 'suspects',
  open: (project, argument) =>
    orderedQueue(project, DECISION_KIND, argument, (reason) => {
      const selection = SELECTIONS[Object.hasOwn(SELECTIONS, reason) ? (reason as Reason) : 'all']
      const sql = `SELECT key FROM instance_findings WHERE run = ? AND ${selection}, key`
      return project.all<{ key: string }>(sql, currentAnalysis(project)?.id).map(({ key }) => key)
    }),
} satisfies QueueSource
