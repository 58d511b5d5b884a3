import { cached, type Project } from '../../../core/project'
import { addList, itemsListedFor, listsRevision } from '../../../core/review/lists'
import { compareText, groupBy, sum } from '../../../engine/collections'
import { hashText } from '../../../engine/random'
import { UserError } from '../../../engine/user-error'
import { allInstances, classCounts, LABEL_KIND, type StoredInstance } from './instances'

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

const USUAL_SHARE = 0.3
const USUAL_MOST = 2000

/** In the random order that they were drawn in. */
export const testKeys = cached(
  (project): ReadonlySet<string> =>
    new Set(itemsListedFor(project, 'test', LABEL_KIND).map(({ key }) => key)),
  listsRevision,
)

export const usualTestSize = (targetSize: number) => Math.min(USUAL_MOST, Math.ceil(USUAL_SHARE * targetSize))

/** Locks target instances, drawn uniformly from those not locked yet, and returns how many. */
export function lockTestSet(project: Project, { size, seed }: { size?: number; seed: number }): number {
  const domains = chosenDomains(project)
  const locked = testKeys(project)
  const free = allInstances(project).filter(
    (each) => sideOf(each, domains) === 'target' && !locked.has(each.key),
  )
  const wanted = size ?? usualTestSize(free.length)
  if (wanted < 1 || wanted > free.length) {
    throw new UserError(
      `a test set of ${wanted} cannot be drawn: the target has ${free.length} instances that are not locked`,
      `${wanted} 件のテストセットは作れません。ターゲットにある未固定の事例は ${free.length} 件です`,
    )
  }
  const drawn = free
    .map(({ key, word }) => ({ kind: LABEL_KIND, key, group: word, rank: hashText(key, seed) }))
    .sort((a, b) => a.rank - b.rank || compareText(a.key, b.key))
    .slice(0, wanted)
  const name = ['test', domains.target].filter(Boolean).join('-')
  addList(project, { name, purpose: 'test', settings: { ...domains, size: wanted, seed } }, drawn)
  return wanted
}
