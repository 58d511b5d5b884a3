import { Follower, isAnsweredBy } from '../../core/log/follower'
import { cached, type Project } from '../../core/project'
import type { Queue, QueueSource } from '../../core/review/kinds'
import { urgencyOf } from '../../engine/classify/model-output'
import { getOrCreate } from '../../engine/collections'
import { allRemarks, remarksRevision } from './audit/remarks'
import { DECISION_KIND, LABEL_KIND, wordOfKey } from './data/instances'
import { chosenDomains, sideOf, testTexts } from './data/roles'
import { analysisRevision, currentAnalysis, type Reason } from './models/findings'
import { chosenAnswers } from './own-models/store'
import { checksRevision, kindFor, type RankedRole, rankingOf } from './review/rankings'
import { placedInstances } from './state'

const orders = cached(
  () => new Map<string, ReadonlySet<string>>(),
  analysisRevision,
  remarksRevision,
  checksRevision,
)

const answered = cached(() => new Map<string, { follower: Follower; keys: Set<string> }>())

function answeredBy(project: Project, kind: string, annotator: string): ReadonlySet<string> {
  const { follower, keys } = getOrCreate(answered(project), `${kind} ${annotator}`, () => ({
    follower: new Follower(project, [kind]),
    keys: new Set<string>(),
  }))
  for (const item of follower.changes(project)) {
    if (isAnsweredBy(item, annotator)) keys.add(item.key)
    else keys.delete(item.key)
  }
  return keys
}

/**
 * The queue `PART` or `PART:WORD`. Its order is worked out once for each analysis, so that the next item
 * costs no query. `reorder` gives the same keys in an order that follows the answers.
 */
function orderedQueue(
  project: Project,
  kind: string,
  argument: string,
  orderOf: (part: string) => string[],
  reorder?: (word?: string) => Iterable<string>,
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
      for (const key of reorder?.(word.length > 0 ? word.join(':') : undefined) ?? keys)
        if (!done.has(key)) yield { kind, key }
    },
    progress(annotator) {
      let done = 0
      for (const key of answeredBy(project, kind, annotator)) done += Number(keys.has(key))
      return { done, total: keys.size }
    },
  }
}

/** All of a role's labels, in the order that the answers so far suggest. */
function rankedQueue(project: Project, role: RankedRole, argument: string): Queue {
  const keys = (word?: string) => rankingOf(project, role).keys(word)
  return orderedQueue(project, kindFor(role), argument, () => rankingOf(project, role).members, keys)
}

const SELECTIONS: Record<Reason, string> = {
  mislabelled: 'mislabelled ORDER BY suspicion DESC',
  unlike: 'unlike ORDER BY unlikeness DESC',
  conflict: 'conflicts NOTNULL ORDER BY suspicion DESC',
}

/** The source in the order of the chosen model's scores. */
function scoredKeys(project: Project): string[] {
  const outputs = chosenAnswers(project)
  return placedInstances(project)
    .flatMap(({ key, role }) => {
      const urgency = urgencyOf(outputs.get(key))
      return role === 'source' && urgency !== undefined ? { key, urgency } : []
    })
    .sort((a, b) => b.urgency - a.urgency)
    .map(({ key }) => key)
}

/** `suspects:REASON` or `suspects:REASON:WORD`: source instances, the most suspect first. */
const suspectsQueue = {
  name: 'suspects',
  assignable: { 'suspects:all': { en: 'The most suspect training instances', ja: '疑わしい訓練事例' } },
  open(project, argument) {
    const [reason = ''] = argument.split(':')
    if (reason === 'score') return orderedQueue(project, DECISION_KIND, argument, () => scoredKeys(project))
    if (!Object.hasOwn(SELECTIONS, reason)) return rankedQueue(project, 'source', argument)
    return orderedQueue(project, DECISION_KIND, argument, () => {
      const sql = `SELECT key FROM instance_findings WHERE run = ? AND ${SELECTIONS[reason as Reason]}, key`
      return project.all<{ key: string }>(sql, currentAnalysis(project)?.id).map(({ key }) => key)
    })
  },
} satisfies QueueSource

/** `checks:target` or `checks:test`, which may end in `:WORD`: that set's labels, the most suspect first. */
const checksQueue = {
  name: 'checks',
  open: (project, argument) =>
    rankedQueue(project, argument.split(':')[0] === 'test' ? 'test' : 'target', argument),
} satisfies QueueSource

/** `audit:FIGURE` or `audit:FIGURE:WORD`: the source instances behind a figure of the audit, or the misleading ones. */
const auditQueue = {
  name: 'audit',
  assignable: { 'audit:misleading': { en: 'Misleading training instances', ja: '誤誘導する訓練事例' } },
  open: (project, argument) =>
    orderedQueue(project, DECISION_KIND, argument, (figure) => {
      const source = new Set(
        placedInstances(project).flatMap(({ key, role }) => (role === 'source' ? key : [])),
      )
      return [...(allRemarks(project).get(figure)?.keys() ?? [])].filter((key) => source.has(key))
    }),
} satisfies QueueSource

const unlabelledTestKeys = (project: Project, domains = chosenDomains(project)) =>
  [...testTexts(project).values()]
    .filter((instance) => instance.given === null && sideOf(instance, domains) === 'target')
    .map(({ key }) => key)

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
const labellingQueue = {
  name: 'labelling',
  assignable: {
    'labelling:useful': {
      en: 'The target instances most worth a label',
      ja: 'ラベル付けの効果が大きいターゲット事例',
    },
  },
  open: (project, argument) => ({
    ...orderedQueue(project, LABEL_KIND, argument, (part) =>
      (part === 'test' ? unlabelledTestKeys : mostUsefulKeys)(project),
    ),
    blind: argument.split(':')[0] === 'test',
  }),
} satisfies QueueSource

export default [suspectsQueue, checksQueue, auditQueue, labellingQueue]
