import { type ChangedItem, Follower, isAnsweredBy, standingVerdict, votesOn } from '../../core/log/follower'
import { kindRevision } from '../../core/log/items'
import { cached, type Project } from '../../core/project'
import { addList } from '../../core/review/lists'
import { USUAL_WEIGHT } from '../../core/review/question'
import type { TrainingExample } from '../../engine/classify/instance'
import { compareText, getOrCreate, groupBy } from '../../engine/collections'
import { type Answer, categoryOf, UNSURE } from '../../engine/log/derive'
import { hashText } from '../../engine/random'
import { UserError } from '../../engine/user-error'
import {
  allInstances,
  CHECK_KIND,
  CORRECTION_KIND,
  DECISION_KIND,
  filesRevision,
  LABEL_KIND,
  type StoredInstance,
} from './data/instances'
import {
  chosenDomains,
  firstOfEachText,
  keptOutOfTests,
  lockedDomains,
  removedTestFinder,
  sideOf,
  testFinder,
  testKeys,
  testTwins,
  textOf,
} from './data/roles'
import { thesaurusRevision } from './data/thesaurus'
import { choiceRevision, chosenModel, modelsRevision } from './own-models/store'

/** Changes with the instances, the thesaurus, the choice of domains, the test set or the chosen model. */
export const basisRevision = (project: Project) =>
  JSON.stringify([
    filesRevision(project),
    thesaurusRevision(project),
    chosenDomains(project),
    testKeys(project).size,
    // Left out where there is none, so that the runs of earlier formats stay current.
    ...(chosenModel(project) ? [choiceRevision(project)] : []),
  ])

/** Changes with those, and with every model, decision or label. A run that recorded another is stale. */
export const dataRevision = (project: Project) =>
  `${modelsRevision(project)}${basisRevision(project)} ${Math.max(kindRevision(project, DECISION_KIND), kindRevision(project, CORRECTION_KIND))} ${kindRevision(project, LABEL_KIND)}`

export const DECISIONS = ['keep', 'misleading', 'relabel', 'downweight'] as const
export type DecisionName = (typeof DECISIONS)[number]

export function weightOf(decision: Answer | undefined): number {
  if (decision?.verdict === 'misleading') return 0
  if (decision?.verdict !== 'downweight') return 1
  const weight = Number(decision.value ?? USUAL_WEIGHT)
  return weight >= 0 && weight <= 1 ? weight : USUAL_WEIGHT
}

const FOLLOWED_KINDS = [DECISION_KIND, CORRECTION_KIND, LABEL_KIND, CHECK_KIND]

const followed = cached((project) => ({
  follower: new Follower(project, FOLLOWED_KINDS),
  /** By kind, then by key. */
  items: new Map(FOLLOWED_KINDS.map((kind) => [kind, new Map<string, ChangedItem>()])),
  keys: new Set<string>(),
  named: new Map<string, Set<string>>(),
}))

/** What the log says now. `keys` are those of every kind, and `named` holds the labels that people have given, by word. */
export function currentAnswers(project: Project) {
  const { follower, items, keys, named } = followed(project)
  for (const item of follower.changes(project)) {
    items.get(item.kind)!.set(item.key, item)
    keys.add(item.key)
    if (item.verdict === 'label') getOrCreate(named, item.group, () => new Set()).add(item.value!)
  }
  return { itemsOf: (kind: string): ReadonlyMap<string, ChangedItem> => items.get(kind)!, keys, named }
}

/**
 * Whoever decided without correcting votes against a correction, and the commonest answer stands, as for any other.
 * A ruling to keep settles a disputed correction against it; one that only sets a weight leaves it to the votes.
 */
export function correctionOf({ itemsOf }: ReturnType<typeof currentAnswers>, key: string) {
  const correction = itemsOf(CORRECTION_KIND).get(key)
  const decision = itemsOf(DECISION_KIND).get(key) ?? itemsOf(CHECK_KIND).get(key)
  if (!correction?.value || correction.basis === 'adjudicated' || !decision) return correction?.value
  const [corrections, decisions] = [votesOn(correction), votesOn(decision)]
  const isRuledOut = decision.basis === 'adjudicated' && decision.verdict === 'keep'
  if (isRuledOut && decisions.some(([, verdict]) => verdict === 'relabel')) return undefined
  const others = decisions.filter(([name, verdict]) => verdict !== UNSURE && !isAnsweredBy(correction, name))
  const rivals = [...groupBy(others, ([, verdict, value]) => categoryOf({ verdict, value })).values()]
  const support = corrections.filter(([, , label]) => label === correction.value).length
  return rivals.every(({ length }) => length < support) ? correction.value : undefined
}

/** A `copy` repeats a test text, or nearly. `unused` is in neither of the chosen domains, or is another target's test instance. */
export const ROLES = ['source', 'target', 'test', 'copy', 'unused'] as const
export type Role = (typeof ROLES)[number]

export interface PlacedInstance extends StoredInstance {
  role: Role
  side: ReturnType<typeof sideOf>
}

/** Gives the function that finds an instance's role. */
export const placerFor = cached((project): ((instance: StoredInstance) => PlacedInstance) => {
  const domains = chosenDomains(project)
  const [locked, testWithTextOf] = [testKeys(project), testFinder(project)]
  const nearCopies = testTwins(project)
  const wasTestText = removedTestFinder(project)
  // What was held out of the labelled rows, or was locked for having no label, is the target whatever its label.
  const isLockedAsTarget = domains.target === null && lockedDomains(project)?.target === null
  return (instance) => {
    const { key, id, word, domain, given, filled, text, text2, start, end } = instance
    const side = isLockedAsTarget && locked.has(key) ? 'target' : sideOf(instance, domains)
    const test = testWithTextOf(instance)
    let role: Role = side ?? 'unused'
    if (test?.key === key) role = side === 'target' ? 'test' : 'unused'
    else if (test || nearCopies.has(key) || wasTestText(instance)) role = 'copy'
    // Spelled out, because a spread takes longer than reading the instance did.
    return { key, id, word, domain, given, filled, text, text2, start, end, role, side }
  }
}, basisRevision)

/** Every instance with its role, in the order added. */
export const placedInstances = cached(
  (project) => allInstances(project).map(placerFor(project)),
  basisRevision,
)

export const isInProblem = ({ role, side }: Pick<PlacedInstance, 'role' | 'side'>) =>
  role === 'source' || side === 'target'

/** Each word's source and whole target. A place in its list is a row of the word's problem. */
export const instancesByWord = cached(
  (project) => groupBy(placedInstances(project).filter(isInProblem), ({ word }) => word),
  basisRevision,
)

const USUAL_TEST_SHARE = 0.3
const USUAL_TEST_MOST = 2000

const openTarget = (project: Project) => placedInstances(project).filter(({ role }) => role === 'target')

export const usualTestSize = cached((project) => {
  const texts = new Set<string>()
  for (const each of openTarget(project))
    if (USUAL_TEST_SHARE * texts.add(textOf(each)).size >= USUAL_TEST_MOST) return USUAL_TEST_MOST
  return Math.ceil(USUAL_TEST_SHARE * texts.size)
}, basisRevision)

/** Locks target instances with different texts, drawn at random from those not locked yet, and returns how many. */
export function lockTestSet(project: Project, plan: { size?: number; seed: number }): number {
  const { size = usualTestSize(project), seed } = plan
  const [domains, spent] = [chosenDomains(project), keptOutOfTests(project)]
  const free = openTarget(project).filter(({ key }) => !spent.has(key))
  if (size < 1 || size > free.length) {
    throw new UserError(
      `a test set of ${size} cannot be drawn: the target has ${free.length} instances that are not locked${spent.size > 0 ? ' and have not chosen misleading instances' : ''}`,
      `${size} 件のテストセットは作れません。ターゲットにある未固定の事例${spent.size > 0 ? '（誤誘導する事例の選別に使ったものを除く）' : ''}は ${free.length} 件です`,
    )
  }
  const shuffled = free
    .map((instance) => ({ ...instance, rank: hashText(instance.key, seed) }))
    .sort((a, b) => a.rank - b.rank || compareText(a.key, b.key))
  const drawn = [...firstOfEachText(shuffled).values()].slice(0, size)
  const name = ['test', domains.target].filter(Boolean).join('-')
  const items = drawn.map(({ key, word }) => ({ kind: LABEL_KIND, key, group: word }))
  addList(project, { name, purpose: 'test', settings: { ...domains, size: drawn.length, seed } }, items)
  return drawn.length
}

/** The label that it came with, or that people gave it, before any correction. */
export const firstLabelOf = (project: Project, { key, given }: Pick<StoredInstance, 'key' | 'given'>) =>
  currentAnswers(project).itemsOf(LABEL_KIND).get(key)?.value ?? given

/** What people have made of an instance. */
export interface InstanceState {
  label: string | null
  weight: number
  decision: Answer | undefined
}

/** Whether anyone has reviewed the label that it came with. */
export const isDecided = ({ given }: Pick<StoredInstance, 'given'>, { label, decision }: InstanceState) =>
  given !== null && (decision !== undefined || label !== given)

export type StateOf = (instance: Pick<StoredInstance, 'key' | 'given'>) => InstanceState

export function statesIn(project: Project): StateOf {
  const answers = currentAnswers(project)
  const [decisions, labels] = [answers.itemsOf(DECISION_KIND), answers.itemsOf(LABEL_KIND)]
  return ({ key, given }) => {
    const decided = decisions.get(key)
    const decision = decided?.verdict ? { verdict: decided.verdict, value: decided.value } : undefined
    const label = correctionOf(answers, key) ?? labels.get(key)?.value ?? given
    return { label, weight: weightOf(decision), decision }
  }
}

/** The kind of item that asks about an instance, and the answer that stands on it. A copy or an unused one has neither. */
export function questionOn(
  { itemsOf }: ReturnType<typeof currentAnswers>,
  { key, role, given }: Pick<PlacedInstance, 'key' | 'role' | 'given'>,
) {
  if (role === 'copy' || role === 'unused') return null
  const hasLabelToCheck = given !== null || Boolean(itemsOf(CHECK_KIND).get(key)?.votes)
  const kind = role === 'source' ? DECISION_KIND : hasLabelToCheck ? CHECK_KIND : LABEL_KIND
  const item = itemsOf(kind).get(key)
  return { kind, verdict: item ? standingVerdict(item) : null, value: item?.value ?? null }
}

/** One word's instances as the engine learns from them. Only `tests` holds a label of the test set. */
export interface Split {
  /** The source as it was added. */
  baseline: TrainingExample[]
  /** The source after every decision. */
  cleaned: TrainingExample[]
  /** The labelled part of the target, outside the test set. */
  labelledTarget: TrainingExample[]
  tests: TrainingExample[]
  /** The target outside the test set, labelled or not. */
  openRows: number[]
  /** The whole target, with the test set and its copies. */
  targetRows: number[]
}

export function splitOf(instances: readonly PlacedInstance[], stateOf: StateOf): Split {
  const split: Split = {
    baseline: [],
    cleaned: [],
    labelledTarget: [],
    tests: [],
    openRows: [],
    targetRows: [],
  }
  const examples: Partial<Record<Role, TrainingExample[]>> = {
    source: split.cleaned,
    target: split.labelledTarget,
    test: split.tests,
  }
  for (const [row, instance] of instances.entries()) {
    const { role, given } = instance
    const { label, weight } = stateOf(instance)
    if (label !== null) examples[role]?.push({ row, label, weight })
    if (role === 'source' && given !== null) split.baseline.push({ row, label: given, weight: 1 })
    if (role === 'target') split.openRows.push(row)
    if (role !== 'source') split.targetRows.push(row)
  }
  return split
}

export const isForTraining = ({ role }: Pick<PlacedInstance, 'role'>, { label, weight }: InstanceState) =>
  (role === 'source' || role === 'target') && label !== null && weight > 0
