import { type ChangedItem, Follower, votesOn } from '../../core/log/follower'
import { kindRevision } from '../../core/log/items'
import { cached, type Project } from '../../core/project'
import { USUAL_WEIGHT } from '../../core/review/question'
import type { TrainingExample } from '../../engine/classify/instance'
import { getOrCreate, groupBy } from '../../engine/collections'
import { type Answer, UNSURE } from '../../engine/log/derive'
import {
  allInstances,
  CORRECTION_KIND,
  DECISION_KIND,
  filesRevision,
  LABEL_KIND,
  type StoredInstance,
} from './data/instances'
import { chosenDomains, sideOf, testKeys } from './data/roles'
import { thesaurusRevision } from './data/thesaurus'

/** Changes with the instances, the thesaurus, the choice of domains or the test set. */
export const basisRevision = (project: Project) =>
  JSON.stringify([
    filesRevision(project),
    thesaurusRevision(project),
    chosenDomains(project),
    testKeys(project).size,
  ])

/** Changes with those, and with every decision or label. A run that recorded another is stale. */
export const dataRevision = (project: Project) =>
  `${basisRevision(project)} ${Math.max(kindRevision(project, DECISION_KIND), kindRevision(project, CORRECTION_KIND))} ${kindRevision(project, LABEL_KIND)}`

export const DECISIONS = ['keep', 'misleading', 'relabel', 'downweight'] as const
export type DecisionName = (typeof DECISIONS)[number]

export function weightOf(decision: Answer | undefined): number {
  if (decision?.verdict === 'misleading') return 0
  if (decision?.verdict !== 'downweight') return 1
  const weight = Number(decision.value ?? USUAL_WEIGHT)
  return weight >= 0 && weight <= 1 ? weight : USUAL_WEIGHT
}

const followed = cached((project) => ({
  follower: new Follower(project, [DECISION_KIND, CORRECTION_KIND, LABEL_KIND]),
  /** By kind, then by key. */
  items: new Map(
    [DECISION_KIND, CORRECTION_KIND, LABEL_KIND].map((kind) => [kind, new Map<string, ChangedItem>()]),
  ),
  named: new Map<string, Set<string>>(),
}))

/** What the log says now. `named` holds the labels that people have given, by word. */
export function currentAnswers(project: Project) {
  const { follower, items, named } = followed(project)
  for (const item of follower.changes(project)) {
    items.get(item.kind)!.set(item.key, item)
    if (item.verdict === 'label') getOrCreate(named, item.group, () => new Set()).add(item.value!)
  }
  return { itemsOf: (kind: string): ReadonlyMap<string, ChangedItem> => items.get(kind)!, named }
}

/** A correction counts unless a ruling, or as many people as made it, decided on the instance and left its label alone. */
function correctedLabel(
  correction: ChangedItem | undefined,
  decision: ChangedItem | undefined,
): string | null {
  if (!correction?.value || correction.basis === 'adjudicated' || !decision) return correction?.value ?? null
  if (
    decision.basis === 'adjudicated' &&
    decision.verdict !== 'relabel' &&
    votesOn(decision).some(([, verdict]) => verdict === 'relabel')
  )
    return null
  const corrections = votesOn(correction)
  const against = votesOn(decision).filter(
    ([name, verdict]) => verdict !== UNSURE && !corrections.some(([other]) => other === name),
  )
  return corrections.filter(([, , label]) => label === correction.value).length > against.length
    ? correction.value
    : null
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
}, basisRevision)

/** Each word's source, target and test instances. A place in its list is a row of the word's problem. */
export const instancesByWord = cached(
  (project) =>
    groupBy(
      placedInstances(project).filter(({ role }) => role !== 'unused'),
      ({ word }) => word,
    ),
  basisRevision,
)

/** What people have made of an instance. */
export interface InstanceState {
  label: string | null
  weight: number
  decision: Answer | undefined
}

export type StateOf = (instance: Pick<StoredInstance, 'key' | 'given'>) => InstanceState

export function statesIn(project: Project): StateOf {
  const { itemsOf } = currentAnswers(project)
  const [decisions, corrections, labels] = [
    itemsOf(DECISION_KIND),
    itemsOf(CORRECTION_KIND),
    itemsOf(LABEL_KIND),
  ]
  return ({ key, given }) => {
    const decided = decisions.get(key)
    const decision = decided?.verdict ? { verdict: decided.verdict, value: decided.value } : undefined
    const label = correctedLabel(corrections.get(key), decided) ?? labels.get(key)?.value ?? given
    return { label, weight: weightOf(decision), decision }
  }
}

/** One word's instances as the engine learns from them. Only `tests` holds a label of the test set. */
export interface Split {
  /** The source as it was added. */
  baseline: TrainingExample[]
  /** The source after every decision. */
  cleaned: TrainingExample[]
  /** The labelled part of the target, outside the test set. */
  taught: TrainingExample[]
  tests: TrainingExample[]
  /** The target outside the test set, labelled or not. */
  openRows: number[]
  /** The whole target. */
  targetRows: number[]
}

export function splitOf(instances: readonly PlacedInstance[], stateOf: StateOf): Split {
  const split: Split = { baseline: [], cleaned: [], taught: [], tests: [], openRows: [], targetRows: [] }
  const examples = { source: split.cleaned, target: split.taught, test: split.tests }
  for (const [row, instance] of instances.entries()) {
    const { role, given } = instance
    if (role === 'unused') continue
    const { label, weight } = stateOf(instance)
    if (label !== null) examples[role].push({ row, label, weight })
    if (role === 'source' && given !== null) split.baseline.push({ row, label: given, weight: 1 })
    if (role === 'target') split.openRows.push(row)
    if (role !== 'source') split.targetRows.push(row)
  }
  return split
}
