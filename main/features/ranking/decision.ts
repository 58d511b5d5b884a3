// What a kept ranking comes to: the rows that pass its threshold, and what reviewers made of them.

import type { Project } from '../../core/project'
import { decide, thresholdChosenOn } from '../../engine/ratio/threshold'
import type { SavedModel } from '../../formats/ratio/model-file'
import { writeRankingFile } from '../../formats/ratio/ranked-tables'
import { findRanking, loadRanking, rankingSummary, thresholdOf } from './rankings'
import { labelCheckOf, membershipOf, rowVerdicts } from './row-cards'

/** `tried` is a threshold that is still being dragged. */
export function decisionOf(project: Project, id: number, tried?: number) {
  const ranking = loadRanking(project, id)
  const { threshold } = findRanking(project, id).settings
  const { isInSample, evaluation } = rankingSummary(project, id)
  const decision = decide(
    ranking,
    tried === undefined ? threshold : thresholdChosenOn(ranking, tried),
    isInSample ?? evaluation === null,
  )
  const verdicts = [...rowVerdicts(project, membershipOf(ranking))]
    .filter(([row]) => ranking.scores[row]! >= decision.threshold)
    .map(([, verdict]) => verdict)
  const count = (wanted: string) => verdicts.filter((verdict) => verdict === wanted).length
  return {
    ...decision,
    isDefault: threshold === undefined && tried === undefined,
    reviewed: verdicts.length,
    confirmed: count('yes'),
    rejected: count('no'),
  }
}

export const savedModelOf = (project: Project, id: number): SavedModel => ({
  model: loadRanking(project, id).models[0]!,
  name: findRanking(project, id).name,
  threshold: findRanking(project, id).settings.threshold,
})

interface RowExport {
  path: string
  /** Only the rows that pass, less those that reviewers have put outside the class. */
  passing?: boolean
  onProgress?: (fraction: number) => void
}

export function exportRows(project: Project, id: number, { path, passing, onProgress }: RowExport) {
  const ranking = loadRanking(project, id)
  const threshold = thresholdOf(project, id).value
  const answers = {
    review: rowVerdicts(project, labelCheckOf(ranking)),
    in_class: rowVerdicts(project, membershipOf(ranking)),
  }
  const isKept = (row: number) => ranking.scores[row]! >= threshold && answers.in_class.get(row) !== 'no'
  return writeRankingFile(path, ranking, {
    order: ranking.order,
    isWanted: passing ? isKept : undefined,
    threshold,
    answers,
    onProgress,
  })
}
