import type { QueueSource } from '../review/contract'
import { currentAnalysis, type Reason } from './findings'
import { DECISION_KIND, wordOfKey } from './keys'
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
  open(project, argument) {
    const [reason = '', ...rest] = argument.split(':')
    const word = rest.join(':')
    const selection = SELECTIONS[Object.hasOwn(SELECTIONS, reason) ? (reason as Reason) : 'all']
    return orderedQueue(project, DECISION_KIND, argument, () =>
      project
        .all<{ key: string }>(
          `SELECT key FROM instance_findings WHERE run = ? AND ${selection}, key`,
          currentAnalysis(project)?.id,
        )
        .map(({ key }) => key)
        .filter((key) => word === '' || wordOfKey(key) === word),
    )
  },
} satisfies QueueSource
