import type { ItemRef } from '../../core/log/items'
import { rosterOf } from '../../core/log/roster'
import { cached, type Project } from '../../core/project'
import { spreadOf } from '../../core/review/gold-label'
import { cardOf, kindNamed, type QueueSource } from '../../core/review/kinds'
import { listsRevision } from '../../core/review/lists'
import { scaleOf } from '../../core/review/question'
import { inScope, type Scope, scopeParameters } from '../../core/review/scope'
import { compareText, getOrCreate } from '../../engine/collections'
import type { Answer, Vote } from '../../engine/log/derive'
import { UserError } from '../../engine/user-error'

const PAGE = 100

/** On a scale, ratings that are close are left out unless `close` is set: their average is a good label. */
export type DisputeScope = Scope & { close?: boolean }

/** Moves with every change to the votes, and not with a ruling. */
const votesRevision = (project: Project) =>
  project.count('SELECT seq FROM events WHERE NOT adjudicates ORDER BY seq DESC LIMIT 1')

const ranked = cached(() => new Map<string, string[]>(), votesRevision, rosterOf, listsRevision)

/** The keys of a scale's disputes, open or settled, the widest first. Undefined for any other question. */
function widestFirst(project: Project, scope: DisputeScope): string[] | undefined {
  const scale = scaleOf(kindNamed(project, scope.kind).question)
  if (!scale) return undefined
  return getOrCreate(ranked(project), JSON.stringify([scope.kind, scope.sample, scope.close]), () =>
    project
      .all<{ key: string; votes: string }>(
        `SELECT key, votes FROM items i WHERE ${inScope(scope)} AND dispute NOTNULL`,
        scopeParameters(project, scope),
      )
      .map(({ key, votes }) => ({ key, spread: spreadOf(JSON.parse(votes) as Vote[]) }))
      .filter(({ spread }) => scope.close || spread > scale.tolerance)
      .sort((a, b) => b.spread - a.spread || compareText(a.key, b.key))
      .map(({ key }) => key),
  )
}

function openAmong(project: Project, { kind }: Scope, keys: string[]): string[] {
  const settled = new Set(
    project
      .all<{ key: string }>("SELECT key FROM items WHERE kind = ? AND dispute = 'settled'", kind)
      .map(({ key }) => key),
  )
  return keys.filter((key) => !settled.has(key))
}

export function countDisputes(project: Project, scope: DisputeScope, state: 'open' | 'settled'): number {
  const keys = widestFirst(project, scope)
  if (!keys)
    return project.count(`SELECT count(*) FROM items i WHERE ${inScope(scope)} AND dispute = @state`, {
      ...scopeParameters(project, scope),
      state,
    })
  const open = openAmong(project, scope, keys).length
  return state === 'open' ? open : keys.length - open
}

/** Items whose answers differ and that no ruling settles: on a scale the widest first, or else in key order. */
export function* openDisputes(project: Project, scope: DisputeScope): Generator<ItemRef> {
  const keys = widestFirst(project, scope)
  for (const key of keys ? openAmong(project, scope, keys) : []) yield { kind: scope.kind, key }
  for (let after = ''; !keys;) {
    const page = project.all<ItemRef>(
      `SELECT kind, key FROM items i WHERE ${inScope(scope)} AND dispute = 'open' AND key > @after ORDER BY key LIMIT ${PAGE}`,
      { ...scopeParameters(project, scope), after },
    )
    yield* page
    if (page.length < PAGE) return
    after = page.at(-1)!.key
  }
}

/** Where one person's answers on two copies differ, neither replaces the other, and no ruling settles it. */
export const conflictsOf = (project: Project) =>
  project
    .all<ItemRef & { annotator: string; answers: string }>(
      `SELECT i.kind, i.key, a.annotator,
         json_group_array(json_object('verdict', a.verdict, 'value', a.value) ORDER BY a.verdict, a.value) AS answers
       FROM answers a INDEXED BY answers_in_conflict CROSS JOIN items i ON i.id = a.item WHERE a.conflict AND +i.dispute = 'open'
       GROUP BY a.item, a.annotator, a.adjudicates ORDER BY a.annotator, i.key`,
    )
    .map((row) => ({ ...row, answers: JSON.parse(row.answers) as Answer[] }))

/** Answers outlast the data that they are about. */
export function canShow(project: Project, item: ItemRef): boolean {
  try {
    return Boolean(cardOf(project, item))
  } catch (error) {
    if (error instanceof UserError) return false
    throw error
  }
}

/** `NAME:KIND` or `NAME:KIND:SAMPLE`: the items on which people differ, for someone to rule on. */
const queueOfDisputes = (name: string, close: boolean) =>
  ({
    name,
    open(project, argument) {
      // A declared question's name may hold a colon, and its kind ends in a digest.
      const [, kind = '', sample] = /^(.*@\w+|[^:]*)(?::(.+))?$/s.exec(argument) ?? []
      const scope = { kind, sample, close }
      return {
        blind: true,
        adjudicates: true,
        *items() {
          for (const item of openDisputes(project, scope)) if (canShow(project, item)) yield item
        },
        progress() {
          const done = countDisputes(project, scope, 'settled')
          return { done, total: done + countDisputes(project, scope, 'open') }
        },
      }
    },
  }) satisfies QueueSource

export const disputesQueue = queueOfDisputes('disputes', false)

export default [disputesQueue, queueOfDisputes('all-disputes', true)]
