import { getOrCreate } from '../../engine/collections'
import type { Decision } from '../../engine/log/derive'
import { labelsSince } from '../log/items'
import { cached, type Project } from '../project'
import { DECISION_KIND, LABEL_KIND } from './keys'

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
