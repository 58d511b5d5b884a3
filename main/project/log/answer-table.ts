// Current answers of any kind as rows: for the Judgments screen, `judgments list` and exports.
import type { Project } from '../project'
import { ITEM_KINDS, kindNamed } from '../review/kinds'
import { type Answer, answersOfKind, SELECT_ANSWERS } from './answers'

export function rowOfAnswer(project: Project, answer: Answer): Record<string, unknown> {
  const { kind, key, verdict, annotator, value, comment, predicted, score, guideline, context } = answer
  return {
    ...kindNamed(kind).fields(project, key),
    verdict,
    annotator,
    value,
    comment,
    ruling: answer.adjudicates === 1,
    conflict: answer.conflict === 1,
    predicted,
    score,
    guideline,
    seconds: answer.elapsedMs === null ? null : answer.elapsedMs / 1000,
    answered_at: answer.createdAt,
    kind,
    shown: context === null ? null : (JSON.parse(context) as unknown),
  }
}

export function* answerRows(project: Project, kinds: readonly string[]) {
  for (const kind of kinds)
    for (const answer of answersOfKind(project, kindNamed(kind).name)) yield rowOfAnswer(project, answer)
}

/** The columns of these kinds' rows, with those that name an item first. */
export function answerColumns(project: Project, kinds: readonly string[]): string[] {
  const firsts = kinds.flatMap(
    (kind) => project.get<Answer>(`${SELECT_ANSWERS} WHERE a.kind = ?`, kind) ?? [],
  )
  const naming = firsts.flatMap(({ kind, key }) => Object.keys(kindNamed(kind).fields(project, key)))
  return [...new Set([...naming, ...firsts.flatMap((answer) => Object.keys(rowOfAnswer(project, answer)))])]
}

/** Each kind that has answers, with how many. */
export const answerCounts = (project: Project) =>
  ITEM_KINDS.map(({ name, title }) => ({
    kind: name,
    title,
    answers: project.count('SELECT count(*) FROM answers WHERE kind = ?', name),
  }))
    .filter(({ answers }) => answers > 0)
    .sort((a, b) => b.answers - a.answers)

/** What no export of answers can hold, because no one has judged it. */
export const unjudgedCounts = (project: Project) =>
  ITEM_KINDS.flatMap((kind) => kind.unjudged?.(project) ?? []).filter(({ count }) => count > 0)

export const ANSWER_ORDERS = ['time', 'item', 'annotator'] as const

export interface AnswerView {
  kind: string
  verdict?: string
  search: string
  sort: (typeof ANSWER_ORDERS)[number]
  descending: boolean
  offset: number
  limit: number
}

/** Each order follows an index, so that a page never needs the whole table sorted. */
const ORDERED = {
  time: { from: 'answers a NOT INDEXED CROSS JOIN items i ON i.id = a.item', by: ['a.event'] },
  item: { from: 'items i CROSS JOIN answers a ON a.item = i.id AND i.kind = @kind', by: ['i.key'] },
  annotator: {
    from: 'answers a CROSS JOIN items i ON i.id = a.item',
    by: ['a.annotator', 'a.adjudicates', 'a.verdict', 'a.event'],
  },
}

/** SQL on `items i`: every word of the search is in the key, whole or as the kind splits it. */
function matching(kind: string, search: string) {
  const terms: Record<string, string> = {}
  const has = (term: string) => {
    const name = `term${Object.keys(terms).length}`
    terms[name] = term
    return `instr(i.key, @${name})`
  }
  const conditions = search
    .normalize('NFKC')
    .split(/\s+/)
    .filter(Boolean)
    .map((word) => {
      const parts = kindNamed(kind).keyTerms?.(word)
      return parts ? `(${has(word)} OR ${parts.map(has).join(' AND ')})` : has(word)
    })
  return { sql: conditions.join(' AND '), terms }
}

export function pageOfAnswers(project: Project, view: AnswerView) {
  const { from, by } = ORDERED[view.sort]
  const search = matching(view.kind, view.search)
  const parameters = { ...view, ...search.terms, descending: null }
  const where = ['a.kind = @kind', view.verdict && 'a.verdict = @verdict', search.sql]
    .filter(Boolean)
    .join(' AND ')
  const order = by.map((column) => `${column} ${view.descending ? 'DESC' : ''}`).join(', ')
  const total = project.count(
    `SELECT count(*) FROM ${search.sql ? ORDERED.item.from : 'answers a'} WHERE ${where}`,
    parameters,
  )
  const page = `SELECT a.event FROM ${from} WHERE ${where} ORDER BY ${order} LIMIT @limit OFFSET @offset`
  const rows = (total === 0 ? [] : project.all<{ event: number }>(page, parameters)).map(({ event }) => {
    const answer = project.get<Answer>(`${SELECT_ANSWERS} WHERE a.event = ?`, event)!
    return { ...answer, fields: kindNamed(view.kind).fields(project, answer.key) }
  })
  return { total, rows, verdicts: kindNamed(view.kind).verdicts }
}
