import { cached, type Project } from '../../../core/project'
import { influencedTargets, nearestNeighbours } from '../../../engine/classify/evidence'
import type { Problem } from '../../../engine/classify/problem'
import { getOrCreate } from '../../../engine/collections'
import { countsAsAdded } from '../counts'
import {
  DECISION_KIND,
  findInstances,
  type LABEL_KIND,
  passageOf,
  sizeOf,
  type StoredInstance,
  wordOfKey,
} from '../data/instances'
import { findingOn } from '../models/findings'
import { problemOf } from '../models/problems'
import { everyExample, predictRows } from '../models/word-steps'
import {
  basisRevision,
  instancesByWord,
  isInProblem,
  type PlacedInstance,
  placerFor,
  splitOf,
  statesIn,
} from '../state'
import { checkOn } from './rankings'

/** A word with up to this many instances is retrained between two key presses. */
export const LIVE_INSTANCES = 3000
const SHOWN = 4
const SHOWN_REACH = 30

export const isLive = (size: number) => size <= LIVE_INSTANCES

/** A word's instances, or undefined if it is not live. A large word's are then never read. */
function liveInstances(project: Project, word: string): PlacedInstance[] | undefined {
  const groups = countsAsAdded(project).groups.filter((group) => group.word === word && isInProblem(group))
  return isLive(sizeOf(groups)) ? (instancesByWord(project).get(word) ?? []) : undefined
}

const kept = cached(
  () => ({
    problems: new Map<string, Promise<Problem>>(),
    baselines: new Map<string, ReturnType<typeof predictRows>>(),
  }),
  basisRevision,
)

const wordProblem = (project: Project, word: string, instances: PlacedInstance[]) =>
  getOrCreate(kept(project).problems, word, () => problemOf(project, instances))

const keysIn = (json: string | null | undefined) => (json ? (JSON.parse(json) as string[]) : [])

/** The instances that evidence is sought among: the whole word or, in a large one, those prepared for the key. */
async function surroundings(project: Project, key: string) {
  const word = wordOfKey(key)
  const whole = liveInstances(project, word)
  if (whole) return { instances: whole, problem: await wordProblem(project, word, whole), isWhole: true }
  const nearby = new Set([key, ...keysIn(findingOn(project, key)?.nearby)])
  const instances = findInstances(project, [...nearby])
    .map(placerFor(project))
    .filter(isInProblem)
  return { instances, problem: await problemOf(project, instances), isWhole: false }
}

/** A source instance's conflicting duplicates, its nearest neighbours, and the target instances that it influences. */
export async function evidenceOn(project: Project, key: string) {
  const { instances, problem, isWhole } = await surroundings(project, key)
  const stateOf = statesIn(project)
  const show = (instance: StoredInstance) => ({
    id: instance.id,
    label: stateOf(instance).label,
    ...passageOf(instance, SHOWN_REACH),
  })
  const { cleaned, openRows } = splitOf(instances, stateOf)
  const row = instances.findIndex((instance) => instance.key === key)
  const conflicts = keysIn(findingOn(project, key)?.conflicts ?? checkOn(project, key)?.conflicts)
  const learned = cleaned
    .filter((example) => example.weight > 0 && !conflicts.includes(instances[example.row]!.key))
    .map((example) => example.row)
  const neighbours = row < 0 ? [] : nearestNeighbours(problem, row, learned, SHOWN)
  const isLearned = instances[row]?.role === 'source'
  const influenced =
    openRows.length > 0 && isLearned ? influencedTargets(problem, cleaned, row, openRows, SHOWN) : []
  return {
    key,
    scope: isWhole ? ('whole' as const) : instances.length > 1 ? ('nearby' as const) : ('none' as const),
    hasTarget: openRows.length > 0,
    conflicts: findInstances(project, conflicts).slice(0, SHOWN).map(show),
    neighbours: neighbours.map(({ row: at, similarity }) => ({ ...show(instances[at]!), similarity })),
    influenced: influenced.map(({ row: at, ...influence }) => ({ ...show(instances[at]!), ...influence })),
  }
}

/**
 * What the answers so far have done to one word, against its source as it was added. Decisions are scored on
 * the target labels outside the test set, so that the test set cannot steer them; new labels, on the test set.
 */
export async function liveEffect(
  project: Project,
  kind: typeof DECISION_KIND | typeof LABEL_KIND,
  word: string,
) {
  const instances = liveInstances(project, word)
  if (!instances) return { word, figures: null }
  const problem = await wordProblem(project, word, instances)
  const split = splitOf(instances, statesIn(project))
  const [examples, rows, truths] =
    kind === DECISION_KIND
      ? [split.cleaned, split.openRows, split.labelledTarget]
      : [everyExample(split), split.targetRows, split.tests]
  const before = getOrCreate(kept(project).baselines, `${kind} ${word}`, () =>
    predictRows(problem, split.baseline, rows),
  )
  const after = predictRows(problem, examples, rows)
  const rightBy = (answers: typeof after) =>
    truths.filter(({ row, label }) => answers.get(row)?.label === label).length
  const figures = {
    targets: rows.length,
    changed: rows.filter((row) => before.get(row)?.label !== after.get(row)?.label).length,
    scored: truths.length,
    rightBefore: rightBy(before),
    rightAfter: rightBy(after),
  }
  return { word, figures }
}

/** The word of the latest answer of a kind. */
export const latestWord = (project: Project, kind: string) =>
  project.value<string>(
    'SELECT grp FROM items WHERE kind = ? AND changed > 0 ORDER BY changed DESC LIMIT 1',
    kind,
  )
