import { cached, type Project } from '../../core/project'
import { questionsRevision } from '../../core/questions/history'
import { compareText, groupBy } from '../../engine/collections'
import { listSome } from '../../formats/table/columns'
import { heldOutTests } from './data/hold-out'
import { classCounts, instanceFiles } from './data/instances'
import { allDomains, chosenDomains } from './data/roles'
import { describeThesaurus } from './data/thesaurus'
import { analysisRevision, currentAnalysis, type Reason } from './models/findings'
import { chosenSummary } from './own-models/store'
import {
  dataRevision,
  type DecisionName,
  isForTraining,
  placedInstances,
  statesIn,
  usualTestSize,
} from './state'

const tallies = cached((project) => {
  const side = () => ({ size: 0, labelled: 0, givenNone: 0 })
  const roles = { source: side(), target: side(), test: side(), copy: side(), unused: side() }
  const decided: Record<DecisionName, number> = { keep: 0, misleading: 0, relabel: 0, downweight: 0 }
  const stateOf = statesIn(project)
  const counts = { forTraining: 0, forPrediction: 0, corrected: 0 }
  for (const instance of placedInstances(project)) {
    const state = stateOf(instance)
    const tally = roles[instance.role]
    tally.size++
    tally.labelled += Number(state.label !== null)
    tally.givenNone += Number(instance.given === null)
    counts.forTraining += Number(isForTraining(instance, state))
    counts.forPrediction += Number(instance.side === 'target')
    counts.corrected += Number(instance.given !== null && state.label !== instance.given)
    const verdict = state.decision?.verdict ?? ''
    if (Object.hasOwn(decided, verdict)) decided[verdict as DecisionName]++
  }
  return { size: placedInstances(project).length, roles, decided, ...counts }
}, dataRevision)

const flagged = cached(
  (project) =>
    project.get<Record<Reason | 'all', number>>(
      `SELECT count(suspicion) AS "all", count(conflicts) AS conflict,
         count(*) FILTER (WHERE mislabelled) AS mislabelled, count(*) FILTER (WHERE unlike) AS unlike
       FROM instance_findings WHERE run = ?`,
      currentAnalysis(project)?.id,
    )!,
  analysisRevision,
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
      rows: project.count('SELECT count(*) FROM instances WHERE run = ?', id),
      createdAt,
    })),
    words: [...new Set(classCounts(project).map(({ word }) => word))].sort(compareText),
    domains: allDomains(project),
    chosen: chosenDomains(project),
    thesaurus: describeThesaurus(project),
    model: chosenSummary(project),
    /** Changes when the labels are declared anew, which changes the cards. */
    declaration: questionsRevision(project),
    /** Whether the test set was held out of the labelled rows, and so is no part of a target. */
    isHeldOut: heldOutTests(project) !== undefined,
    usualTestSize: usualTestSize(project),
    analysis: analysis
      ? {
          id: analysis.id,
          isBehind: analysis.dataVersion !== dataRevision(project),
          flagged: flagged(project),
        }
      : null,
  }
}

/** For the command line. */
export function describeOverview(overview: ReturnType<typeof overviewOf>): string[] {
  const { files, roles, chosen, decided, corrected, domains, words, analysis, thesaurus, model } = overview
  const sizeOf = ({ size, labelled }: typeof roles.source) => `${size} instances, ${labelled} labelled`
  const flagged = analysis?.flagged
  return [
    ...files.map(({ id, name, rows }) => `File ${id}: ${name}, ${rows} rows`),
    domains.length > 1 && `Domains: ${listSome(domains.map(({ name }) => name || '(none)'))}`,
    words.length > 1 && `Words: ${words.length}, each with labels of its own`,
    `Source, which models learn from (${chosen.source ?? 'all but the target'}): ${sizeOf(roles.source)}`,
    `Target, which they are for (${chosen.target ?? 'rows with no label'}): ${sizeOf(roles.target)}`,
    `Test set, which only scores them: ${sizeOf(roles.test)}`,
    roles.copy.size > 0 && `Copies of test texts, set aside: ${roles.copy.size}`,
    roles.unused.size > 0 && `Not in use: ${roles.unused.size}`,
    thesaurus && `Thesaurus: ${thesaurus.name}`,
    model && `The analysis goes by your model: ${model.name}`,
    flagged
      ? `Flagged: ${flagged.mislabelled} probably mislabelled, ${flagged.unlike} unlike the target, ${flagged.conflict} conflicting duplicates`
      : 'Not analysed yet; `mekiki instances analyse` finds the suspects.',
    `Decided: ${decided.keep} kept, ${decided.misleading} misleading, ${corrected} relabelled, ${decided.downweight} down-weighted`,
  ].filter((line) => typeof line === 'string')
}

const MOST_DOMAINS = 12

/** How many instances of a word have each label now, by domain. The test set's labels stay out of sight. */
export function classesOf(project: Project, word: string) {
  const stateOf = statesIn(project)
  const rows = placedInstances(project).flatMap((instance) => {
    const { domain, role } = instance
    return instance.word === word && role !== 'test' && role !== 'copy'
      ? { domain, role, label: stateOf(instance).label }
      : []
  })
  const labels = [...groupBy(rows, ({ label }) => label)]
    .sort(([, a], [, b]) => b.length - a.length)
    .flatMap(([label]) => label ?? [])
  const domains = [...groupBy(rows, ({ role, domain }) => `${role} ${domain}`)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, own]) => {
      const byLabel = groupBy(own, ({ label }) => label)
      const unlabelled = byLabel.get(null)?.length ?? 0
      const counts = labels.map((label) => byLabel.get(label)?.length ?? 0)
      return {
        domain: own[0]!.domain,
        role: own[0]!.role,
        counts,
        labelled: own.length - unlabelled,
        unlabelled,
      }
    })
  const sizeOf = (domain: (typeof domains)[number]) => domain.labelled + domain.unlabelled
  const shown = new Set(domains.toSorted((a, b) => sizeOf(b) - sizeOf(a)).slice(0, MOST_DOMAINS))
  return {
    labels,
    domains: domains.filter((domain) => shown.has(domain)),
    hidden: domains.length - shown.size,
  }
}
