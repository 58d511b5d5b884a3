import { cached, type Project } from '../../core/project'
import { questionsRevision } from '../../core/questions/history'
import { compareText, groupBy } from '../../engine/collections'
import { listSome } from '../../formats/table/columns'
import { countsAsAdded, instanceCounts } from './counts'
import { heldOutTests } from './data/hold-out'
import { classCounts, instanceFiles, sizeOf } from './data/instances'
import { allDomains, chosenDomains } from './data/roles'
import { describeThesaurus } from './data/thesaurus'
import { currentAnalysis, flaggedCounts } from './models/findings'
import { chosenSummary } from './own-models/store'
import { dataRevision, type DecisionName, isForTraining } from './state'

const tallies = cached((project) => {
  const side = () => ({ size: 0, labelled: 0, givenNone: 0 })
  const roles = { source: side(), target: side(), test: side(), copy: side(), unused: side() }
  const decided: Record<DecisionName, number> = { keep: 0, misleading: 0, relabel: 0, downweight: 0 }
  const counts = { forTraining: 0, forPrediction: 0, corrected: 0 }
  for (const group of instanceCounts(project)) {
    const { role, given, state, count } = group
    const tally = roles[role]
    tally.size += count
    if (state.label !== null) tally.labelled += count
    if (given === null) tally.givenNone += count
    if (isForTraining(group, state)) counts.forTraining += count
    if (group.side === 'target') counts.forPrediction += count
    if (given !== null && state.label !== given) counts.corrected += count
    const verdict = state.decision?.verdict ?? ''
    if (Object.hasOwn(decided, verdict)) decided[verdict as DecisionName] += count
  }
  return { size: sizeOf(instanceCounts(project)), roles, decided, ...counts }
}, dataRevision)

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
    usualTestSize: countsAsAdded(project).usualTestSize,
    analysis: analysis
      ? {
          id: analysis.id,
          isBehind: analysis.dataVersion !== dataRevision(project),
          flagged: flaggedCounts(project),
        }
      : null,
  }
}

/** For the command line. */
export function describeOverview(overview: ReturnType<typeof overviewOf>): string[] {
  const { files, roles, chosen, decided, corrected, domains, words, analysis, thesaurus, model } = overview
  const described = ({ size, labelled }: typeof roles.source) => `${size} instances, ${labelled} labelled`
  const flagged = analysis?.flagged
  return [
    ...files.map(({ id, name, rows }) => `File ${id}: ${name}, ${rows} rows`),
    domains.length > 1 && `Domains: ${listSome(domains.map(({ name }) => name || '(none)'))}`,
    words.length > 1 && `Words: ${words.length}, each with labels of its own`,
    `Source, which models learn from (${chosen.source ?? 'all but the target'}): ${described(roles.source)}`,
    `Target, which they are for (${chosen.target ?? 'rows with no label'}): ${described(roles.target)}`,
    `Test set, which only scores them: ${described(roles.test)}`,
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
  const rows = instanceCounts(project).flatMap(({ role, ...rest }) =>
    rest.word === word && role !== 'test' && role !== 'copy' ? { role, ...rest } : [],
  )
  const labels = Array.from(
    groupBy(rows, ({ state }) => state.label),
    ([label, own]) => ({ label, size: sizeOf(own) }),
  )
    .sort((a, b) => b.size - a.size)
    .flatMap(({ label }) => label ?? [])
  const domains = [...groupBy(rows, ({ role, domain }) => `${role} ${domain}`)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, own]) => {
      const byLabel = groupBy(own, ({ state }) => state.label)
      const unlabelled = sizeOf(byLabel.get(null))
      return {
        domain: own[0]!.domain,
        role: own[0]!.role,
        counts: labels.map((label) => sizeOf(byLabel.get(label))),
        labelled: sizeOf(own) - unlabelled,
        unlabelled,
      }
    })
  const totalOf = (domain: (typeof domains)[number]) => domain.labelled + domain.unlabelled
  const shown = new Set(domains.toSorted((a, b) => totalOf(b) - totalOf(a)).slice(0, MOST_DOMAINS))
  return {
    labels,
    domains: domains.filter((domain) => shown.has(domain)),
    hidden: domains.length - shown.size,
  }
}
