import { hasAnswered } from '../../core/log/answers'
import { labelsSince } from '../../core/log/items'
import { cached, type Project } from '../../core/project'
import type { Queue, QueueSource } from '../../core/review/kinds'
import { getOrCreate } from '../../engine/collections'
import { DECISION_KIND, findInstance, LABEL_KIND, wordOfKey } from './data/instances'
import { chosenDomains, sideOf, testKeys } from './data/roles'
import { analysisVersion, currentAnalysis, type Reason } from './models/findings'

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

const SELECTIONS: Record<Reason | 'all', string> = {
  all: 'suspicion NOTNULL ORDER BY suspicion DESC',
  mislabelled: 'mislabelled ORDER BY suspicion DESC',
  unlike: 'unlike ORDER BY unlikeness DESC',
  conflict: 'conflicts NOTNULL ORDER BY suspicion DESC',
}

/** `suspects:REASON` or `suspects:REASON:WORD`: source instances, the most suspect first. */
export const suspectsQueue = {
  name: 'suspects',
  open: (project, argument) =>
    orderedQueue(project, DECISION_KIND, argument, (reason) => {
      const selection = SELECTIONS[Object.hasOwn(SELECTIONS, reason) ? (reason as Reason) : 'all']
      const sql = `SELECT key FROM instance_findings WHERE run = ? AND ${selection}, key`
      return project.all<{ key: string }>(sql, currentAnalysis(project)?.id).map(({ key }) => key)
    }),
} satisfies QueueSource

function unlabelledTestKeys(project: Project): string[] {
  const domains = chosenDomains(project)
  return [...testKeys(project)].filter((key) => {
    const instance = findInstance(project, key)
    return instance?.given === null && sideOf(instance, domains) === 'target'
  })
}

const mostUsefulKeys = (project: Project) =>
  project
    .all<{ key: string }>(
      'SELECT key FROM instance_findings WHERE run = ? AND usefulness NOTNULL ORDER BY usefulness DESC, key',
      currentAnalysis(project)?.id,
    )
    .map(({ key }) => key)

/**
 * Target instances that came without a label. `labelling:test` is the test set, blind and in random order;
 * `labelling:useful` is the rest, the most useful first. Either may end in `:WORD`.
 */
export const labellingQueue = {
  name: 'labelling',
  open: (project, argument) => ({
    ...orderedQueue(project, LABEL_KIND, argument, (part) =>
      (part === 'test' ? unlabelledTestKeys : mostUsefulKeys)(project),
    ),
    blind: argument.split(':')[0] === 'test',
  }),
} satisfies QueueSource
