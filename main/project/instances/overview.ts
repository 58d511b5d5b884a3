import { compareText } from '../../engine/collections'
import { cached, type Project } from '../project'
import { placedInstances, standingsIn } from './current'
import type { DecisionName } from './decisions'
import { allDomains, chosenDomains } from './domains'
import { isForTraining } from './export'
import { analysisVersion, currentAnalysis, type Reason } from './findings'
import { classCounts, instanceFiles } from './stored'
import { usualTestSize } from './test-set'
import { describeThesaurus } from './thesaurus'
import { dataVersion } from './versions'

const tallies = cached((project) => {
  const side = () => ({ size: 0, labelled: 0, givenNone: 0 })
  const roles = { source: side(), target: side(), test: side(), unused: side() }
  const decided: Record<DecisionName, number> = { keep: 0, misleading: 0, relabel: 0, downweight: 0 }
  const standingOf = standingsIn(project)
  let forTraining = 0
  for (const instance of placedInstances(project)) {
    const standing = standingOf(instance)
    const tally = roles[instance.role]
    tally.size++
    tally.labelled += Number(standing.label !== null)
    tally.givenNone += Number(instance.given === null)
    forTraining += Number(isForTraining(instance, standing))
    const verdict = standing.decision?.verdict ?? ''
    if (Object.hasOwn(decided, verdict)) decided[verdict as DecisionName]++
  }
  return { size: placedInstances(project).length, roles, decided, forTraining }
}, dataVersion)

const flagged = cached(
  (project) =>
    project.get<Record<Reason | 'all', number>>(
      `SELECT count(suspicion) AS "all", count(conflicts) AS conflict,
         count(*) FILTER (WHERE mislabelled) AS mislabelled, count(*) FILTER (WHERE unlike) AS unlike
       FROM instance_findings WHERE run = ?`,
      currentAnalysis(project)?.id,
    )!,
  analysisVersion,
)

/** Where the work stands: what every screen needs. */
export function overviewOf(project: Project) {
  const analysis = currentAnalysis(project)
  const counts = tallies(project)
  return {
    ...counts,
    files: instanceFiles(project).map(({ id, settings, result, createdAt }) => ({
      id,
      name: settings.name,
      added: result.added,
      createdAt,
    })),
    words: [...new Set(classCounts(project).map(({ word }) => word))].sort(compareText),
    domains: allDomains(project),
    chosen: chosenDomains(project),
    thesaurus: describeThesaurus(project),
    usualTestSize: usualTestSize(counts.roles.target.size),
    analysis: analysis
      ? {
          id: analysis.id,
          isBehind: analysis.dataVersion !== dataVersion(project),
          flagged: flagged(project),
        }
      : null,
  }
}
