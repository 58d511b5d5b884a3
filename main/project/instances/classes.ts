import { compareText, groupBy } from '../../engine/collections'
import type { Project } from '../project'
import { placedInstances, standingsIn } from './current'

const MOST_DOMAINS = 12

/** How many instances of a word have each label now, by domain. The test set's labels stay out of sight. */
export function classesOf(project: Project, word: string) {
  const standingOf = standingsIn(project)
  const rows = placedInstances(project).flatMap((instance) => {
    const { domain, role } = instance
    return instance.word === word && role !== 'test'
      ? { domain, role, label: standingOf(instance).label }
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
