import { getOrCreate } from '../../engine/collections'
import { hasAnswered } from '../log/answers'
import { labelsSince } from '../log/items'
import { cached, type Project } from '../project'
import type { Queue } from '../review/contract'
import { analysisVersion } from './findings'
import { wordOfKey } from './keys'

const orders = cached(() => new Map<string, ReadonlySet<string>>(), analysisVersion)
const answered = cached(() => new Map<string, { changed: number; keys: Set<string> }>())

function answeredBy(project: Project, kind: string, annotator: string): ReadonlySet<string> {
  const state = getOrCreate(answered(project), `${kind} ${annotator}`, () => ({
    changed: 0,
    keys: new Set<string>(),
  }))
  for (const { key, changed } of labelsSince(project, kind, state.changed)) {
    state.changed = changed
    if (hasAnswered(project, annotator, { kind, key })) state.keys.add(key)
    else state.keys.delete(key)
  }
  return state.keys
}

/**
 * The queue `PART` or `PART:WORD`. Its order is worked out once for each analysis, so that the next item
 * costs no query.
 */
export function orderedQueue(
  project: Project,
  kind: string,
  argument: string,
  orderOf: (part: string) => string[],
): Queue {
  const [part = '', ...word] = argument.split(':')
  const keys = getOrCreate(
    orders(project),
    `${kind} ${argument}`,
    () => new Set(orderOf(part).filter((key) => word.length === 0 || wordOfKey(key) === word.join(':'))),
  )
  return {
    *items(annotator) {
      const done = answeredBy(project, kind, annotator)
      for (const key of keys) if (!done.has(key)) yield { kind, key }
    },
    progress(annotator) {
      let done = 0
      for (const key of answeredBy(project, kind, annotator)) done += Number(keys.has(key))
      return { done, total: keys.size }
    },
  }
}
