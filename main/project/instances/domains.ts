import { compareText, groupBy, sum } from '../../engine/collections'
import { UserError } from '../../engine/user-error'
import type { Project } from '../project'
import { classCounts, type StoredInstance } from './stored'

const SETTING = 'instance-domains'

/** Which instances are learned from, and which the model is for. */
export interface DomainChoice {
  /** Null for every domain but the target. */
  source: string | null
  /** Null for the instances that came without a label, whatever their domain. */
  target: string | null
}

export type Side = 'source' | 'target'

export const allDomains = (project: Project) =>
  Array.from(
    groupBy(classCounts(project), ({ domain }) => domain),
    ([name, counts]) => ({
      name,
      size: sum(counts.map(({ count }) => count)),
      unlabelled: sum(counts.map(({ label, count }) => (label === null ? count : 0))),
      filled: sum(counts.map(({ filled }) => filled)),
    }),
  ).sort((a, b) => compareText(a.name, b.name))

/** What was chosen while it still exists. Otherwise the target is the domain that came least labelled, then the smallest. */
export function chosenDomains(project: Project): DomainChoice {
  const domains = allDomains(project)
  const exists = (name: unknown) => name === null || domains.some((domain) => domain.name === name)
  const chosen = project.setting<DomainChoice>(SETTING)
  if (chosen && exists(chosen.source) && exists(chosen.target)) return chosen
  const lacking = ({ unlabelled, filled, size }: (typeof domains)[number]) => (unlabelled + filled) / size
  const [first, second] = domains.sort((a, b) => lacking(b) - lacking(a) || a.size - b.size)
  return { source: null, target: second ? first!.name : null }
}

export function chooseDomains(project: Project, { source, target }: DomainChoice): void {
  const names = allDomains(project).map(({ name }) => name)
  const unknown = [source, target].find((name) => name !== null && !names.includes(name))
  if (unknown !== undefined) {
    const known = names.map((name) => JSON.stringify(name)).join(', ')
    throw new UserError(
      `no instance has the domain "${unknown}"; the domains are ${known}`,
      `ドメイン「${unknown}」の事例はありません。あるドメイン: ${known}`,
    )
  }
  if (source !== null && source === target) {
    throw new UserError(
      'the source and the target must differ',
      'ソースとターゲットには別のドメインを選んでください',
    )
  }
  project.setSetting(SETTING, { source, target })
}

export function sideOf(
  { domain, given, filled }: Pick<StoredInstance, 'domain' | 'given' | 'filled'>,
  { source, target }: DomainChoice,
): Side | null {
  if (target === null ? given === null || filled : domain === target) return 'target'
  return source === null || domain === source ? 'source' : null
}
