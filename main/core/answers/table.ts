// Current answers of any kind as rows: for the All answers screen, `judgments list` and exports.
import { getOrCreate } from '../../engine/collections'
import { foldName } from '../../formats/table/columns'
import { annotatorsOfKind, answersOfKind, type CurrentAnswer, SELECT_ANSWERS } from '../log/answers'
import { type ItemRef, logRevision } from '../log/items'
import { cached, type Project } from '../project'
import { type Fields, kindNamed, kindsOf } from '../review/kinds'
import { verdictsOf } from '../review/question'
import { declaredAs, typedName } from '../review/scope'

function namingFields(project: Project, { kind, key }: ItemRef): Fields {
  const { fields, privateFields, namedBy } = kindNamed(project, kind)
  const named = privateFields
    ? { ...privateFields(project, key), ...fields(project, key) }
    : fields(project, key)
  return namedBy.includes('key') ? Object.assign(named, { key }) : named
}

/** Rows of several declared questions are told apart by a column with the question's name. */
export const questionColumn = (project: Project, kind: string) =>
  declaredAs(project, kind) && { question: typedName(project, kind) }

function rowOfAnswer(
  project: Project,
  answer: CurrentAnswer,
  question = questionColumn(project, answer.kind) ?? {},
): Record<string, unknown> {
  const { kind, verdict, annotator, value, comment, predicted, score, guideline, context } = answer
  // A spread here is several times slower, which shows at a million rows.
  return Object.assign({}, namingFields(project, answer), question, {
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
  })
}

export function* answerRows(project: Project, kinds: readonly string[]) {
  for (const kind of kinds) {
    const question = questionColumn(project, kind) ?? {}
    for (const answer of answersOfKind(project, kindNamed(project, kind).name))
      yield rowOfAnswer(project, answer, question)
  }
}

/** The annotators' own answers: the item, the verdict, who gave it, and any note on it. */
export function* briefRows(project: Project, kinds: readonly string[]) {
  for (const kind of kinds) {
    const { fields, privateFields } = kindNamed(project, kind)
    const question = questionColumn(project, kind)
    for (const answer of answersOfKind(project, kind)) {
      if (answer.adjudicates) continue
      const { key, verdict, annotator, value, comment, conflict } = answer
      const notes = [value && { value }, comment && { comment }, conflict && { conflict: true }]
      yield Object.assign(
        {},
        privateFields?.(project, key),
        fields(project, key),
        question,
        { verdict, annotator },
        ...notes,
      ) as object
    }
  }
}

/** The columns of these kinds' rows, with those that name an item first. */
export function answerColumns(project: Project, kinds: readonly string[]): string[] {
  const firsts = kinds.flatMap(
    (kind) => project.get<CurrentAnswer>(`${SELECT_ANSWERS} WHERE a.kind = ?`, kind) ?? [],
  )
  const naming = firsts.flatMap((answer) => Object.keys(namingFields(project, answer)))
  return [...new Set([...naming, ...firsts.flatMap((answer) => Object.keys(rowOfAnswer(project, answer)))])]
}

const knownCounts = cached(() => new Map<string, number>(), logRevision)

const countAnswersOfKind = (project: Project, kind: string, verdict?: string) =>
  getOrCreate(knownCounts(project), `${kind} ${verdict ?? ''}`, () =>
    project.count(
      `SELECT count(*) FROM answers WHERE kind = @kind ${verdict ? 'AND verdict = @verdict' : ''}`,
      {
        kind,
        verdict,
      },
    ),
  )

/** Each kind that has answers, with how many. */
export const answerCounts = (project: Project) =>
  kindsOf(project)
    .map(({ name, title }) => ({
      kind: name,
      title,
      answers: countAnswersOfKind(project, name),
    }))
    .filter(({ answers }) => answers > 0)
    .sort((a, b) => b.answers - a.answers)

/** What no export of answers can hold, because no one has judged it. */
export const unjudgedCounts = (project: Project) =>
  kindsOf(project)
    .flatMap((kind) => kind.unjudged?.(project) ?? [])
    .filter(({ count }) => count > 0)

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

/** The index is named, because SQLite would as soon read every answer of the kind for each item. */
const BY_ITEM = 'items i CROSS JOIN answers a INDEXED BY answers_by_item ON a.item = i.id AND i.kind = @kind'
/** Up to this many rows are found by their items and then sorted. More are dense enough to meet in order. */
const ROWS_SORTED = 50_000

/** Each order follows an index, so that a page never needs the whole table sorted. */
const ORDERED = {
  time: { from: 'answers a NOT INDEXED', by: ['a.event'] },
  item: { from: BY_ITEM, by: ['i.key', 'a.annotator', 'a.adjudicates', 'a.event'] },
  annotator: { from: 'answers a', by: ['a.annotator', 'a.adjudicates', 'a.verdict', 'a.event'] },
}

/** SQL on `items i` and `answers a`: every word of the search is in the item, the annotator's name or the comment. */
function matching(project: Project, { kind, search }: AnswerView) {
  const { keyTerms, keysWith } = kindNamed(project, kind)
  const terms: Record<string, string> = {}
  function bound(term: string) {
    const name = `term${Object.keys(terms).length}`
    terms[name] = term
    return `@${name}`
  }
  // A list with nothing in it is left out, so that a search for an item need not visit every answer.
  const among = (column: string, values: unknown[]) =>
    values.length > 0 ? [`${column} IN (SELECT value FROM json_each(${bound(JSON.stringify(values))}))`] : []
  const conditions = search
    .split(/\s+/)
    .filter(Boolean)
    .map((typed) => {
      const word = typed.normalize('NFKC')
      const commented = project.all<{ seq: number }>(
        'SELECT seq FROM events WHERE comment NOTNULL AND (instr(lower(comment), lower(?)) OR instr(comment, ?))',
        [word, typed],
      )
      return [
        ...(keysWith
          ? among('i.key', keysWith(project, word))
          : [[word], ...(keyTerms?.(word) ?? [])].map((parts) =>
              parts.map((part) => `instr(i.key, ${bound(part)})`).join(' AND '),
            )),
        ...among(
          '+a.annotator',
          [...annotatorsOfKind(project, kind)].filter((name) => foldName(name).includes(foldName(word))),
        ),
        ...among(
          '+a.event',
          commented.map(({ seq }) => seq),
        ),
      ]
    })
  return { sql: conditions.map((ways) => `(${ways.join(' OR ') || 0})`).join(' AND '), terms }
}

/** How many answers the view has, and the events of those on its page. */
function findAnswers(project: Project, view: AnswerView) {
  const { from, by } = ORDERED[view.sort]
  const search = matching(project, view)
  const parameters = { ...view, ...search.terms, descending: null }
  const ofVerdict = view.verdict ? 'AND a.verdict = @verdict' : ''
  const searched = `${BY_ITEM} WHERE ${search.sql} ${ofVerdict}`
  const total = search.sql
    ? project.count(`SELECT count(*) FROM ${searched}`, parameters)
    : countAnswersOfKind(project, view.kind, view.verdict)
  if (total === 0) return { total, events: [] }

  let source = `${from} WHERE a.kind = @kind ${ofVerdict}`
  if (search.sql && (from === BY_ITEM || total <= ROWS_SORTED)) source = searched
  else if (search.sql) source += ` AND EXISTS (SELECT 1 FROM items i WHERE i.id = a.item AND ${search.sql})`
  // SQLite walks over the rows before a page, so a late page is read from the other end.
  const limit = Math.max(0, Math.min(view.limit, total - view.offset))
  const isLate = view.offset > total / 2
  const offset = isLate ? total - view.offset - limit : view.offset
  const order = by.map((column) => `${column} ${view.descending === isLate ? '' : 'DESC'}`).join(', ')
  const page = `SELECT a.event FROM ${source} ORDER BY ${order} LIMIT @limit OFFSET @offset`
  const events = project.all<{ event: number }>(page, { ...parameters, limit, offset })
  return { total, events: isLate ? events.reverse() : events }
}

export function pageOfAnswers(project: Project, view: AnswerView) {
  const { total, events } = findAnswers(project, view)
  const rows = events.map(({ event }) => {
    const answer = project.get<CurrentAnswer>(`${SELECT_ANSWERS} WHERE a.event = ?`, event)!
    return { ...answer, fields: kindNamed(project, view.kind).fields(project, answer.key) }
  })
  return { total, rows, verdicts: verdictsOf(kindNamed(project, view.kind).question) }
}
