import { kindVersion, labelsSince } from '../../core/log/items'
import { cached, type Project } from '../../core/project'
import type { Example } from '../../engine/classify/instance'
import { getOrCreate, groupBy } from '../../engine/collections'
import type { Decision } from '../../engine/log/derive'
import { allInstances, DECISION_KIND, filesVersion, LABEL_KIND, type StoredInstance } from './data/instances'
import { chosenDomains, sideOf, testKeys } from './data/roles'
import { thesaurusVersion } from './data/thesaurus'

/** Changes with the instances, the thesaurus, the choice of domains or the test set. */
export const basisVersion = (project: Project) =>
  JSON.stringify([
    filesVersion(project),
    thesaurusVersion(project),
    chosenDomains(project),
    testKeys(project).size,
  ])

/** Changes with those, and with every decision or label. A run that recorded another is stale. */
export const dataVersion = (project: Project) =>
  `${basisVersion(project)} ${kindVersion(project, DECISION_KIND)} ${kindVersion(project, LABEL_KIND)}`

export const DECISIONS = ['keep', 'misleading', 'relabel', 'downweight'] as const
export type DecisionName = (typeof DECISIONS)[number]

/** What a down-weighted instance counts for, unless a weight is given: the paper's smallest band. */
export const LOWERED_WEIGHT = 0.1

export function weightOf(decision: Decision | undefined): number {
  if (decision?.verdict === 'misleading') return 0
  if (decision?.verdict !== 'downweight') return 1
  const weight = Number(decision.value ?? LOWERED_WEIGHT)
  return weight >= 0 && weight <= 1 ? weight : LOWERED_WEIGHT
}

const followed = cached(() => ({
  [DECISION_KIND]: { changed: 0, byKey: new Map<string, Decision>() },
  [LABEL_KIND]: { changed: 0, byKey: new Map<string, Decision>() },
  named: new Map<string, Set<string>>(),
}))

/** What the log says now. Each call reads only what has changed since the last. */
export function currentDecisions(project: Project) {
  const state = followed(project)
  for (const kind of [DECISION_KIND, LABEL_KIND] as const) {
    const { byKey } = state[kind]
    for (const { key, group, verdict, value, changed } of labelsSince(project, kind, state[kind].changed)) {
      state[kind].changed = changed
      if (verdict === null) byKey.delete(key)
      else byKey.set(key, { verdict, value })
      if (value !== null && verdict !== 'downweight')
        getOrCreate(state.named, group, () => new Set()).add(value)
    }
  }
  return {
    decisions: state[DECISION_KIND].byKey as ReadonlyMap<string, Decision>,
    labels: state[LABEL_KIND].byKey as ReadonlyMap<string, Decision>,
    /** The labels that people have given, by word. */
    named: state.named as ReadonlyMap<string, ReadonlySet<string>>,
  }
}

/** `unused` is in neither of the chosen domains, or is another target's test instance. */
export type Role = 'source' | 'target' | 'test' | 'unused'

export interface PlacedInstance extends StoredInstance {
  role: Role
}

/** Every instance with its role, in the order added. */
export const placedInstances = cached((project): PlacedInstance[] => {
  const domains = chosenDomains(project)
  const locked = testKeys(project)
  return allInstances(project).map((instance) => {
    const side = sideOf(instance, domains)
    const role = locked.has(instance.key) ? (side === 'target' ? 'test' : null) : side
    const { key, id, word, domain, given, filled, text, start, end } = instance
    // Spelled out, because a spread takes longer than reading the instance did.
    return { key, id, word, domain, given, filled, text, start, end, role: role ?? 'unused' }
  })
}, basisVersion)

/** Each word's source, target and test instances. A place in its list is a row of the word's problem. */
export const instancesByWord = cached(
  (project) =>
    groupBy(
      placedInstances(project).filter(({ role }) => role !== 'unused'),
      ({ word }) => word,
    ),
  basisVersion,
)

/** What people have made of an instance. */
export interface Standing {
  label: string | null
  weight: number
  decision: Decision | undefined
}

export type StandingOf = (instance: Pick<StoredInstance, 'key' | 'given'>) => Standing

export function standingsIn(project: Project): StandingOf {
  const { decisions, labels } = currentDecisions(project)
  return ({ key, given }) => {
    const decision = decisions.get(key)
    const corrected = decision?.verdict === 'relabel' ? decision.value : null
    return { label: corrected ?? labels.get(key)?.value ?? given, weight: weightOf(decision), decision }
  }
}

/** One word's instances as the engine learns from them. Only `tests` holds a label of the test set. */
export interface Split {
  /** The source as it was added. */
  baseline: Example[]
  /** The source after every decision. */
  cleaned: Example[]
  /** The labelled part of the target, outside the test set. */
  taught: Example[]
  tests: Example[]
  /** The target outside the test set, labelled or not. */
  openRows: number[]
  /** The whole target. */
  targetRows: number[]
}

export function splitOf(instances: readonly PlacedInstance[], standingOf: StandingOf): Split {
  const split: Split = { baseline: [], cleaned: [], taught: [], tests: [], openRows: [], targetRows: [] }
  const examples = { source: split.cleaned, target: split.taught, test: split.tests }
  for (const [row, instance] of instances.entries()) {
    const { role, given } = instance
    if (role === 'unused') continue
    const { label, weight } = standingOf(instance)
    if (label !== null) examples[role].push({ row, label, weight })
    if (role === 'source' && given !== null) split.baseline.push({ row, label: given, weight: 1 })
    if (role === 'target') split.openRows.push(row)
    if (role !== 'source') split.targetRows.push(row)
  }
  return split
}

export const canLearnFrom = (examples: readonly Example[]) => examples.some(({ weight }) => weight > 0)
