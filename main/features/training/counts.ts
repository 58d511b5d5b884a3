// Instances counted by what they are and what people have made of them, without reading those that no one has answered.

import { cached, type Project } from '../../core/project'
import { remembered } from '../../core/remembered'
import { getOrCreate } from '../../engine/collections'
import { findInstances, isMany, sizeOf } from './data/instances'
import {
  basisRevision,
  currentAnswers,
  dataRevision,
  type InstanceState,
  type PlacedInstance,
  placedInstances,
  placerFor,
  statesIn,
  usualTestSize,
} from './state'

type Group = Pick<PlacedInstance, 'word' | 'domain' | 'role' | 'side' | 'given'>

interface InstanceCount extends Group {
  state: InstanceState
  count: number
}

const keyOfGroup = ({ word, domain, role, side, given }: Group) =>
  [word, domain, role, side, given === null, given].join('\0')

function countAsAdded(project: Project) {
  const groups = new Map<string, Group & { count: number }>()
  for (const instance of placedInstances(project)) {
    const { word, domain, role, side, given } = instance
    getOrCreate(groups, keyOfGroup(instance), () => ({ word, domain, role, side, given, count: 0 })).count++
  }
  return { groups: [...groups.values()], usualTestSize: usualTestSize(project) }
}

/** What no answer changes. */
export const countsAsAdded = cached(
  (project) =>
    remembered(
      project,
      'instance-counts',
      basisRevision(project),
      () => countAsAdded(project),
      ({ groups }) => isMany(sizeOf(groups)),
    ),
  basisRevision,
)

/** The instances that have been answered so far, by key. An answer's instance may have been removed. */
const answeredInstances = cached(() => new Map<string, PlacedInstance | undefined>(), basisRevision)

function readAnswered(project: Project): PlacedInstance[] {
  const known = answeredInstances(project)
  const fresh = [...currentAnswers(project).keys].filter((key) => !known.has(key))
  if (fresh.length > 0) {
    const found = findInstances(project, fresh).map(placerFor(project))
    for (const key of fresh) known.set(key, undefined)
    for (const instance of found) known.set(instance.key, instance)
  }
  return [...known.values()].filter((instance) => instance !== undefined)
}

/** Every instance is in one of these. One that has been answered is counted alone. */
export const instanceCounts = cached((project): InstanceCount[] => {
  const stateOf = statesIn(project)
  const unanswered = new Map(
    countsAsAdded(project).groups.map((group) => [
      keyOfGroup(group),
      { ...group, state: { label: group.given, weight: 1, decision: undefined } },
    ]),
  )
  const answered = readAnswered(project).map((instance) => {
    const { word, domain, role, side, given } = instance
    // It has none if a job has just changed the instances.
    const group = unanswered.get(keyOfGroup(instance))
    if (group) group.count--
    return { word, domain, role, side, given, state: stateOf(instance), count: 1 }
  })
  return [...unanswered.values(), ...answered].filter(({ count }) => count > 0)
}, dataRevision)
