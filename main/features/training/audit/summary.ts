// An audit's figures as they stand, with how many of each one's instances have been decided on.

import { cached } from '../../../core/project'
import { sum } from '../../../engine/collections'
import { allFindings, analysisRevision, hasReason } from '../models/findings'
import { dataRevision, statesIn } from '../state'
import { AUDIT_MEANINGS } from './meanings'
import { searchNeeds } from './misleading'
import {
  allRemarks,
  type Check,
  CHECKS,
  currentAudit,
  currentSearch,
  MISLEADING,
  remarksRevision,
} from './remarks'

export interface Tally {
  count: number
  decided: number
}

export const auditSummary = cached(
  (project) => {
    const stateOf = statesIn(project)
    const tally = (keys: string[]): Tally => ({
      count: keys.length,
      decided: sum(keys.map((key) => Number(stateOf({ key, given: null }).decision !== undefined))),
    })
    const tallyOf = (figure: string) => tally([...(allRemarks(project).get(figure)?.keys() ?? [])])
    const isBehind = ({ dataVersion }: { dataVersion: string | null }) =>
      dataVersion !== dataRevision(project)
    const [audit, search] = [currentAudit(project), currentSearch(project)]
    const suspects = () =>
      [...allFindings(project).values()].filter((finding) => hasReason(finding, 'mislabelled'))
    return {
      audit: audit
        ? {
            ...audit.result,
            id: audit.id,
            isBehind: isBehind(audit),
            checks: Object.fromEntries(CHECKS.map((check) => [check, tallyOf(check)])) as Record<
              Check,
              Tally
            >,
            suspects: tally(suspects().map(({ key }) => key)),
          }
        : null,
      misleading: search
        ? { ...search.result, ...tallyOf(MISLEADING), id: search.id, isBehind: isBehind(search) }
        : null,
      searchNeeds: searchNeeds(project),
      meanings: AUDIT_MEANINGS,
    }
  },
  remarksRevision,
  analysisRevision,
  dataRevision,
)

export type AuditSummary = ReturnType<typeof auditSummary>
