// Finds the ratings in a table, however they are laid out.

import { range } from '../../engine/collections'
import { UserError } from '../../engine/user-error'
import { columnAmong, columnNamed, findColumn, foldName } from '../table/columns'
import { parseJson } from '../table/json-rows'
import { cellText, isBlank, type Json, type TableInfo } from '../table/table'

export interface Rating {
  /** Each is left out where the table does not say. */
  question?: string
  annotator?: string
  comment?: string
  answer: string
}

export interface RatingOptions {
  /** The names of the project's questions. */
  questions?: readonly string[]
  /** The columns that each hold one rater's answers. */
  raters?: readonly string[]
  /** The table is there for its ratings, so any column that names no pair may hold them. */
  isOnlyRatings?: boolean
}

const NAMES = {
  list: ['ratings', 'answers', 'annotations'],
  answer: ['answer', 'rating', 'verdict', '回答', '評価'],
  question: ['question', 'criterion', 'aspect', '質問', '観点'],
  annotator: [
    'annotator',
    'rater',
    'judge',
    'worker',
    'workerid',
    'worker_id',
    'annotator_id',
    'rater_id',
    '判定者',
    '評価者',
  ],
  comment: ['comment', 'コメント'],
}

export const RATING_COLUMNS = Object.values(NAMES).flat()

const A_RATER = /^(rater|annotator|judge|worker|評価者|判定者|作業者)[ _.-]?(\d+|[a-z])$/
const BETWEEN_NAMES = /^[ _.:/-]+|[ _.:/-]+$/g

export function filledText(cell: Json | undefined): string | undefined {
  const text = cellText(cell).trim()
  return text === '' ? undefined : text
}

/** R and spreadsheets write NA where a rater gave no answer. */
const answerText = (cell: Json | undefined) =>
  /^(NA|NaN|nan|#N\/A)$/.test(cellText(cell)) ? undefined : filledText(cell)

/** `meaning_R1` or `R1.meaning`, where meaning is a question. */
function questionAndRater(column: string, questions: readonly string[]) {
  const folded = foldName(column)
  for (const question of questions.toSorted((a, b) => b.length - a.length)) {
    const name = foldName(question)
    const rest = folded.startsWith(name)
      ? column.slice(name.length)
      : folded.endsWith(name)
        ? column.slice(0, -name.length)
        : ''
    const annotator = rest.replace(BETWEEN_NAMES, '')
    if (annotator !== '' && annotator !== rest) return { question, annotator }
  }
}

function ratingsInList(cell: Json | undefined): Rating[] {
  const list = typeof cell === 'string' && !isBlank(cell) ? parseJson(cell) : cell || []
  const entries = Array.isArray(list) ? list : [undefined]
  return entries.flatMap((entry: unknown) => {
    const [names, cells] = [Object.keys(Object(entry)), Object.values(Object(entry)) as Json[]]
    const cellOf = (field: keyof typeof NAMES) => cells[columnAmong(names, NAMES[field])]
    if (columnAmong(names, NAMES.answer) < 0)
      throw new UserError(
        'its ratings must be a list of {annotator, question, answer}',
        'ratings は {annotator, question, answer} のリストにしてください',
      )
    const answer = answerText(cellOf('answer'))
    return answer === undefined
      ? []
      : {
          question: filledText(cellOf('question')),
          annotator: filledText(cellOf('annotator')),
          comment: filledText(cellOf('comment')),
          answer,
        }
  })
}

/** Which of a table's columns hold ratings, apart from the `taken` ones, and how a row's are read. */
export function ratingsLayout(
  table: Pick<TableInfo, 'file' | 'columns'>,
  taken: readonly number[],
  { questions = [], raters, isOnlyRatings }: RatingOptions,
) {
  const { columns } = table
  const [list, answer, question, annotator, comment] = Object.values(NAMES).map((names) =>
    columnAmong(columns, names),
  ) as [number, number, number, number, number]
  const free = range(columns.length).filter(
    (column) => ![...taken, list, answer, question, annotator, comment].includes(column),
  )
  const hasRaterByRow = annotator >= 0 || isOnlyRatings

  function answerColumns(): ({ column: number } & Omit<Rating, 'answer'>)[] {
    const ofRater = (column: number) => ({
      column,
      ...(questionAndRater(columns[column]!, questions) ?? { annotator: columns[column] }),
    })
    if (raters) return raters.map((rater) => ofRater(findColumn(table, rater)))
    if (answer >= 0 && hasRaterByRow) return [{ column: answer }]
    const ofQuestions = free.filter((column) => columnNamed(questions, columns[column]!) >= 0)
    if (ofQuestions.length > 0 && hasRaterByRow)
      return ofQuestions.map((column) => ({ column, question: columns[column] }))
    const named = free
      .map(ofRater)
      .filter((each) => A_RATER.test(foldName(each.annotator!)) || (isOnlyRatings && 'question' in each))
    if (named.length > 0 || !isOnlyRatings || list >= 0) return named
    return annotator >= 0 ? free.map((column) => ({ column, question: columns[column] })) : free.map(ofRater)
  }

  const sources = answerColumns()
  const used =
    sources.length > 0 ? [list, question, annotator, comment, ...sources.map(({ column }) => column)] : [list]
  return {
    used: used.filter((column) => column >= 0),
    /** The columns that each hold one rater's answers. */
    raters: sources.flatMap((source) => (source.annotator === undefined ? [] : columns[source.column]!)),
    /** A row is one rating or one rater's ratings, so several rows may be about one pair. */
    repeatsPairs: sources.length > 0 && (annotator >= 0 || question >= 0),
    read: (cells: readonly Json[]): Rating[] => [
      ...(list < 0 ? [] : ratingsInList(cells[list])),
      ...sources.flatMap((source) => {
        const given = answerText(cells[source.column])
        if (given === undefined) return []
        return {
          question: source.question ?? filledText(cells[question]),
          annotator: source.annotator ?? filledText(cells[annotator]),
          comment: filledText(cells[comment]),
          answer: given,
        }
      }),
    ],
  }
}
