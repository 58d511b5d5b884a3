// Mixes check items into an annotator's share, so that nothing in their file tells them from the rest.

import { hasAnswered } from '../../../core/log/answers'
import { type Item, type ItemRef, refKey } from '../../../core/log/items'
import type { Project } from '../../../core/project'
import { type Card, itemOf, kindNamed } from '../../../core/review/kinds'
import { getOrCreate, groupBy } from '../../../engine/collections'
import { hashText, seededRandom, shuffled } from '../../../engine/random'
import { deal } from '../../../engine/team/deal'
import type { Check, KnownItem } from './store'

const USUAL_SHARE = 0.1
const USUAL_FEWEST = 10

export interface CheckPlan {
  known: KnownItem[]
  /** How many subjects are checked. */
  count?: number
  seed: number
  /** The items that are usually handed out with this one. */
  itemsAround?: (key: string) => ItemRef[]
}

export interface Mixed {
  /** All that the file holds, in its order. */
  items: (Item & { card?: Card })[]
  checks: Omit<Check, 'list' | 'annotator'>[]
}

/**
 * A known item that is in the share anyway is checked at no cost, and counts as usual. Any other is extra. It comes
 * with the other questions and the other candidates that such an item has, and none of their answers count elsewhere.
 */
export function mixChecks(project: Project, annotator: string, share: Item[], plan: CheckPlan): Mixed {
  const unitOf = ({ kind, key }: ItemRef) => kindNamed(project, kind).unitOf(key)
  const subjects = groupBy<Item & { card?: Card }, string>(share, ({ key }) => key)
  const given = new Set(share.map(refKey))
  // Their own earlier answer would come with the file, and may be what the known answer rests on.
  const usable = plan.known.filter(
    (item) => !subjects.has(item.key) || (given.has(refKey(item)) && !hasAnswered(project, annotator, item)),
  )
  // One order for everyone, so that people are compared on the same checks as far as can be.
  const drawn = shuffled(groupBy(usable, unitOf).values(), seededRandom(plan.seed))
    .flatMap((unit) => [...groupBy(unit, ({ key }) => key).values()])
    .sort(([a], [b]) => Number(subjects.has(b!.key)) - Number(subjects.has(a!.key)))
    .slice(0, plan.count ?? Math.max(USUAL_FEWEST, Math.round(USUAL_SHARE * subjects.size)))

  const usualKinds = new Map(
    [...subjects.values()].flatMap((own) => own.map(({ kind }) => [kind, own] as const)),
  )
  const extras = new Map<string, Mixed['items']>()
  for (const [{ kind, key, card }] of drawn as [KnownItem][]) {
    if (subjects.has(key)) continue
    const asked = (usualKinds.get(kind) ?? [{ kind }]).map((each) => ({ kind: each.kind, key }))
    extras.set(
      key,
      asked.map((ref) => ({ ...itemOf(project, ref), card })),
    )
    const around = (plan.itemsAround?.(key) ?? []).filter(
      (ref) => usualKinds.has(ref.kind) && !subjects.has(ref.key),
    )
    for (const [other, refs] of groupBy(around, (ref) => ref.key))
      getOrCreate(extras, other, () => refs.map((ref) => itemOf(project, ref)))
  }

  const answers = new Map(drawn.flat().map((item) => [refKey(item), item]))
  const checkOn = ({ kind, key, card }: Mixed['items'][number], isExtra: 0 | 1) => {
    const { verdict = null, value = null } = answers.get(refKey({ kind, key })) ?? {}
    return { kind, key, verdict, value, isExtra, card: card ? JSON.stringify(card) : null }
  }
  const order = { annotators: 1, overlap: 0, copies: 1, seed: hashText(`${plan.seed} ${annotator}`) }
  return {
    items: deal([...subjects.values(), ...extras.values()], ([first]) => unitOf(first!), order)[0]!.flat(),
    checks: [
      ...share.filter((item) => answers.has(refKey(item))).map((item) => checkOn(item, 0)),
      ...[...extras.values()].flat().map((item) => checkOn(item, 1)),
    ],
  }
}
