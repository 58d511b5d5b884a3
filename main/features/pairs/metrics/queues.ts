// Two more orders in which to judge pairs: at random, and by a score.
import { refKey } from '../../../core/log/items'
import { cached, lagging, type Project } from '../../../core/project'
import { askedQuestions } from '../../../core/questions/history'
import type { Queue, QueueSource } from '../../../core/review/kinds'
import { getOrCreate, sum } from '../../../engine/collections'
import { UserError } from '../../../engine/user-error'
import { isComparison } from '../kinds'
import { IS_PUBLISHED, pairsRevision } from '../pairs'
import { placeOf } from '../queue'
import { pairRows, rowsByScore, scoreNamed } from './scores'

export const MOST_SAMPLED = 10_000

const drawn = cached(() => ({ asked: 0, keys: [] as string[] }), lagging(pairsRevision))

/**
 * The first distinct pairs in one fixed random order, that of their candidates' digests. Any start of it is a simple
 * random sample, the same in every copy of the project, so a sample needs no saving and can always be made larger.
 */
export function randomSample(project: Project, size: number): string[] {
  const known = drawn(project)
  if (known.asked < size) {
    known.asked = Math.max(MOST_SAMPLED, 2 * size)
    const sql = `SELECT DISTINCT key FROM pairs WHERE ${IS_PUBLISHED} ORDER BY substr(key, instr(key, '.')) LIMIT ?`
    known.keys = project.all<{ key: string }>(sql, known.asked).map(({ key }) => key)
  }
  return known.keys.slice(0, size)
}

const ordered = cached(() => new Map<string, string[]>(), lagging(pairsRevision))

/** The distinct pairs that have the score. */
export const keysByScore = (project: Project, name: string, first: 'lowest' | 'highest') =>
  getOrCreate(ordered(project), `${first}:${name}`, () => {
    const rows = pairRows(project)
    const keys = rowsByScore(project, scoreNamed(project, name)).map((row) => rows[row]!.key)
    return [...new Set(first === 'lowest' ? keys : keys.reverse())]
  })

function queueOf(project: Project, keys: readonly string[]): Queue {
  const kinds = askedQuestions(project).flatMap((question) => (isComparison(question) ? [] : question.kind))
  return {
    blind: true,
    *items(annotator) {
      const { answered } = placeOf(project, annotator)
      for (const key of keys)
        for (const kind of kinds) if (!answered.has(refKey({ kind, key }))) yield { kind, key }
    },
    progress(annotator) {
      const { answered } = placeOf(project, annotator)
      // Counting along a million pairs would hold up every key.
      if (keys.length > MOST_SAMPLED) return { done: answered.size, total: null }
      const done = sum(kinds.map((kind) => keys.filter((key) => answered.has(refKey({ kind, key }))).length))
      return { done, total: keys.length * kinds.length }
    },
  }
}

const noSuchQueue = (form: string) =>
  new UserError(`name this queue as ${form}`, `このキューは ${form} の形で指定してください`)

/** `pair-sample`, or `pair-sample:SIZE`. */
export const sampleQueue = {
  name: 'pair-sample',
  assignable: { 'pair-sample': { en: 'Random sample of pairs', ja: 'ペアの無作為サンプル' } },
  open(project, size) {
    if (!/^([1-9]\d*)?$/.test(size)) throw noSuchQueue('pair-sample:200')
    return queueOf(project, randomSample(project, Math.min(Number(size || Infinity), MOST_SAMPLED)))
  },
} satisfies QueueSource

/** `pair-scores:lowest:SCORE` or `pair-scores:highest:SCORE`. */
export const scoreQueue = {
  name: 'pair-scores',
  open(project, argument) {
    const [, first, name] = /^(lowest|highest):(.+)$/s.exec(argument) ?? []
    if (name === undefined) throw noSuchQueue('pair-scores:lowest:closeness')
    return queueOf(project, keysByScore(project, name, first as 'lowest' | 'highest'))
  },
} satisfies QueueSource
