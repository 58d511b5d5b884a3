// Turns the ratings in a file into answers to the project's questions.

import { RowsByItem } from '../../core/answers/import'
import type { FileAnswer } from '../../core/answers/read'
import { annotatorName } from '../../core/log/record'
import type { Project } from '../../core/project'
import { checkDeclaration } from '../../core/questions/declaration'
import {
  askedQuestions,
  type DeclaredQuestion,
  declaredQuestions,
  hasDeclaredQuestions,
  inferredQuestion,
  noSuchQuestion,
  versionsNamed,
} from '../../core/questions/history'
import { fromOneWord, lacks } from '../../core/review/question'
import { compareText, getOrCreate, groupBy } from '../../engine/collections'
import { type Answer, UNSURE } from '../../engine/log/derive'
import { parseNumber } from '../../engine/parse-number'
import { UserError } from '../../engine/user-error'
import {
  filledText,
  type Rating,
  RATING_COLUMNS,
  type RatingOptions,
  ratingsLayout,
} from '../../formats/pairs/ratings'
import { pairColumns } from '../../formats/pairs/read-pairs'
import { columnAmong, columnNamed, foldName, noSuchColumn, parseYesOrNo } from '../../formats/table/columns'
import { readTable } from '../../formats/table/read-table'
import {
  type Json,
  refuseRejected,
  rejecting,
  type Rejections,
  type Row,
  type TableOptions,
} from '../../formats/table/table'
import { comparisonKey, pairKey, sourceOfKey } from './keys'
import { isComparison, pairFinder } from './kinds'
import { type PairName, pairNames, pairsWithKey } from './pairs'

/** A rating, with the pair that it is of. */
export interface PlacedRating extends Rating {
  line: number
  pair: PairName
  /** What a preference compares the pair with. */
  other?: PairName
}

const MOST_INFERRED_CHOICES = 20

/** The simplest question that permits all these answers. */
function inferDeclaration(name: string, ratings: readonly PlacedRating[]): unknown {
  const answers = [...new Set(ratings.map(({ answer }) => answer))].filter(
    (answer) => foldName(answer) !== UNSURE,
  )
  const declared = { name, prompt: name }
  if (ratings.every(({ other }) => other)) return { ...declared, type: 'preference' }
  const numbers = answers.flatMap((answer) => parseNumber(answer) ?? [])
  const isNumeric = numbers.length === answers.length && numbers.length > 0
  const [min, max] = [
    numbers.reduce((a, b) => Math.min(a, b), 1),
    numbers.reduce((a, b) => Math.max(a, b), 2),
  ]
  if (answers.every((answer) => parseYesOrNo(answer) !== undefined)) return { ...declared, type: 'yes-no' }
  if (isNumeric)
    return { ...declared, type: 'scale', min, max, step: numbers.every(Number.isInteger) ? 1 : 0.5 }
  const choices = [...groupBy(answers, foldName).values()].map(([first]) => first!)
  return choices.length <= MOST_INFERRED_CHOICES
    ? { ...declared, type: 'choice', choices: choices.sort(compareText) }
    : undefined
}

const FIRST = ['a', 'first', 'left', '1']
const SECOND = ['b', 'second', 'right', '2']
const TIE = ['tie', 'same', 'equal', 'draw', 'both', 'neither', '0', '=', '同じ', '引き分け']

/** A file's A is the pair that it names first, where an item's A is the one whose key sorts first. */
function preferenceIn({ pair, other, answer }: PlacedRating & { other: PairName }): Answer {
  const typed = foldName(answer)
  const sides = [pair, other]
  const named = sides.filter(({ id, system }) => [id, system].map(foldName).includes(typed))
  const winner =
    named.length === 1 ? named[0] : sides[[FIRST, SECOND].findIndex((words) => words.includes(typed))]
  if (winner) return { verdict: sides.every(({ key }) => winner.key <= key) ? 'a' : 'b', value: null }
  if (TIE.includes(typed) || typed === UNSURE)
    return { verdict: typed === UNSURE ? UNSURE : 'tie', value: null }
  throw new UserError(
    `answer cannot be "${answer}" (use first, second, tie or the better one's system)`,
    `answer に ${answer} は使えません（first、second、tie、または良いほうのシステム名）`,
  )
}

/** With the pairs that the file named, which the item's key does not tell where outputs are identical. */
type RatedAnswer = FileAnswer & Pick<PlacedRating, 'pair' | 'other'>

/** Undefined for a preference between identical outputs, which are always tied. */
function answerOf(rating: PlacedRating, declared: DeclaredQuestion): RatedAnswer | undefined {
  const { line, pair, other, comment } = rating
  const annotator = rating.annotator === undefined ? undefined : annotatorName(rating.annotator)
  const answerOn = (key: string, { verdict, value }: Answer) => {
    const item = { kind: declared.kind, key, group: '' }
    return { line, item, verdict, value, annotator, comment, pair, other }
  }
  if (!isComparison(declared)) return answerOn(pair.key, fromOneWord(declared.question, rating.answer))
  if (!other) throw lacks('other or other_system')
  if (sourceOfKey(other.key) !== sourceOfKey(pair.key))
    throw new UserError('the two pairs have different sources', '2 つのペアの原文が異なります')
  if (other.key === pair.key) return undefined
  return answerOn(comparisonKey(pair.key, other.key), preferenceIn({ ...rating, other }))
}

/** Where one person rated two systems' identical outputs differently, neither rating replaces the other. */
function keepBothRatings(rated: RatedAnswer[]): FileAnswer[] {
  const nameOf = ({ pair, other = pair }: RatedAnswer) =>
    [pair, other]
      .map(({ system, id }) => `${system}\0${id}`)
      .sort()
      .join()
  const leftOut = new Set<FileAnswer>()
  for (const onItem of new RowsByItem(rated).all.filter(({ length }) => length > 1)) {
    for (const own of groupBy(onItem, ({ annotator }) => annotator).values()) {
      if (own.length === 1) continue
      const lasts = Array.from(groupBy(own, nameOf).values(), (same) => same.at(-1)!)
      const distinct = Array.from(
        groupBy(lasts, ({ verdict, value }) => `${verdict}:${value}`).values(),
        ([first]) => first!,
      )
      for (const answer of own) {
        if (distinct.includes(answer)) answer.isConflict = distinct.length > 1
        else leftOut.add(answer)
      }
    }
  }
  return rated.filter((answer) => !leftOut.has(answer)).sort((a, b) => a.line - b.line)
}

/**
 * The answers, or an error that names the faulty rows. A question that the project lacks is inferred from its answers, but
 * unless `infersAny`, only where none has been declared: it is then more likely a misspelling.
 */
export function answersInRatings(
  project: Project,
  { file, rejected }: Rejections,
  ratings: readonly PlacedRating[],
  { usualQuestion, infersAny }: { usualQuestion?: string; infersAny?: boolean },
) {
  const declared = declaredQuestions(project)
  const asked = askedQuestions(project)
  const mayInfer = infersAny || !hasDeclaredQuestions(project) || asked.every(({ isInferred }) => isInferred)
  const inferred: DeclaredQuestion[] = []

  function questionFor(name: string | undefined, own: PlacedRating[]): DeclaredQuestion {
    if (name === undefined && asked.length > 1)
      throw lacks(`question (give --question: ${asked.map((each) => each.name).join(', ')})`)
    const known = name === undefined ? asked[0] : versionsNamed(declared, name)[0]
    const { declaration } = checkDeclaration(mayInfer ? inferDeclaration(name ?? 'rating', own) : undefined)
    const isUsualUnfit =
      name === undefined && !hasDeclaredQuestions(project) && declaration && declaration.type !== 'yes-no'
    if (known && !isUsualUnfit) return known
    if (!declaration) throw noSuchQuestion(declared, name!)
    inferred.push(inferredQuestion(declaration))
    return inferred.at(-1)!
  }

  const folded = new Map<string, string>()
  const byQuestion = groupBy(
    ratings,
    ({ question = usualQuestion }) => question && getOrCreate(folded, question, () => foldName(question)),
  )
  const rated: RatedAnswer[] = []
  for (const own of byQuestion.values()) {
    const question = rejecting(rejected, own[0]!.line, () =>
      questionFor(own[0]!.question ?? usualQuestion, own),
    )
    for (const rating of question ? own : []) {
      const answer = rejecting(rejected, rating.line, () => answerOf(rating, question!))
      if (answer) rated.push(answer)
    }
  }
  const firstFaults = Array.from(groupBy(rejected, ({ line }) => line).values(), ([first]) => first!)
  refuseRejected({ file, rejected: firstFaults.sort((a, b) => a.line - b.line) })
  return { answers: keepBothRatings(rated), inferred }
}

const OTHER_FIELDS = { id: ['other', 'other_id', 'id_b'], system: ['other_system', 'system_b'] }

/** Reads a table whose rows each name a pair of the project, by its id or by its texts, and rate it. */
export async function readRatings(project: Project, path: string, options: TableOptions & RatingOptions) {
  const table = await readTable(path, {
    expectedColumns: ['id', 'question', 'answer', 'annotator', ...RATING_COLUMNS],
    ...options,
  })
  const { file, columns, rejected } = table
  if (table.rows.length === 0) return { file, rejected, ratings: [] }
  const named = pairColumns({ ...table, hasHeader: true })
  const at = {
    ...named,
    id: named.id >= 0 ? named.id : columnNamed(columns, 'id_a'),
    system: named.system >= 0 ? named.system : columnNamed(columns, 'system_a'),
  }
  const [otherId, otherSystem] = Object.values(OTHER_FIELDS).map((names) => columnAmong(columns, names)) as [
    number,
    number,
  ]
  if (at.id < 0 && (at.source < 0 || at.candidate < 0)) throw noSuchColumn(columns, ['id']).at(file)
  const layout = ratingsLayout(table, [...Object.values(at), otherId, otherSystem], {
    ...options,
    isOnlyRatings: true,
  })
  if (layout.used.length === 0) throw noSuchColumn(columns, ['answer']).at(file)
  const find = pairFinder(() => pairNames(project))

  function pairNamed(id: string, system?: string): PairName {
    const pair = find(id, system)
    if (pair) return pair
    const name = system === undefined ? id : `${id} (${system})`
    throw new UserError(`no pair has the id ${name}`, `id が ${name} のペアはありません`)
  }

  function pairIn(cells: Json[]): PairName {
    const id = filledText(cells[at.id])
    const system = filledText(cells[at.system])
    if (id !== undefined) return pairNamed(id, system)
    const [source, candidate = '', context] = [at.source, at.candidate, at.context].map((column) =>
      filledText(cells[column]),
    )
    if (source === undefined) throw lacks('id')
    const found = pairsWithKey(project, pairKey({ source, candidate, context }))
    if (found.length === 0)
      throw new UserError('no pair has this source and candidate', 'この原文と候補のペアはありません')
    return found.find((pair) => pair.system === system) ?? found[0]!
  }

  function ratingsIn({ line, cells }: Row): PlacedRating[] {
    const pair = pairIn(cells)
    const [id, system] = [filledText(cells[otherId]), filledText(cells[otherSystem])]
    const other = id === undefined && system === undefined ? undefined : pairNamed(id ?? pair.id, system)
    return layout.read(cells).map(({ question, annotator, comment, answer }) => ({
      question,
      annotator,
      comment,
      answer,
      line,
      pair,
      other,
    }))
  }

  const ratings: PlacedRating[] = []
  // Each row is let go once it has been read, as a million of them and their ratings would take twice the room.
  for (let row, rows = table.rows.reverse(); (row = rows.pop());)
    ratings.push(...(rejecting(rejected, row.line, ratingsIn.bind(null, row)) ?? []))
  return { file, rejected, ratings }
}
