// Pairs and their questions as the tasks of other annotation tools, and the answers back.
import { basename, extname } from 'node:path'
import type { ImportOptions } from '../../core/answers/import'
import type { FileAnswer } from '../../core/answers/read'
import { answersOn } from '../../core/log/answers'
import { findLabel } from '../../core/log/items'
import type { ReportProgress } from '../../core/operation'
import type { Project } from '../../core/project'
import {
  answeredQuestion,
  askedQuestions,
  type DeclaredQuestion,
  declaredQuestions,
} from '../../core/questions/history'
import { goldLabelOf, hasOwnGoldRule } from '../../core/review/gold-label'
import { itemOf, kindNamed } from '../../core/review/kinds'
import {
  asOneWord,
  fromOneWord,
  nearestPoint,
  OPTION_SEPARATOR,
  type Question,
} from '../../core/review/question'
import { getOrCreate, groupBy } from '../../engine/collections'
import { type Answer, UNSURE, type Vote } from '../../engine/log/derive'
import { UserError } from '../../engine/user-error'
import { orRejected } from '../../formats/describe-error'
import type { AnnotatedRecord, Mark } from '../../formats/interchange/annotations'
import {
  controlsOf,
  doccanoLabel,
  PAIR_WRITERS,
  type PairTask,
  type TaskQuestion,
} from '../../formats/interchange/pair-tasks'
import { isRecord } from '../../formats/interchange/records'
import {
  type ExportFormat,
  OWN_TASK,
  PAIR_KEY,
  PAIR_QUESTIONS,
  type WrittenFiles,
} from '../../formats/interchange/task'
import { filledText } from '../../formats/pairs/ratings'
import { rowReader, UNNAMED_SYSTEM } from '../../formats/pairs/read-pairs'
import { cellText, type JsonRecord, type RejectedRow } from '../../formats/table/table'
import { inputName } from '../../formats/text/bytes'
import { type NewPair, savePairs, unknownPairs, withKeys } from './files'
import { comparisonsAmong, pairKeysOf } from './keys'
import { isComparison } from './kinds'
import { previewRatings, saveRatings } from './operations'
import { hasPair, keysBySource, type PairName, pairsRevision, pairsWithKey, type StoredPair } from './pairs'
import { answersInRatings, type PlacedRating } from './ratings'

const digestOf = ({ kind }: DeclaredQuestion) => kind.slice(kind.lastIndexOf('@') + 1)

function asTaskQuestion(declared: DeclaredQuestion): TaskQuestion {
  const { type, prompt, choices, options = [] } = declared.question
  const offered = [...options, ...choices.filter(({ takes }) => !takes)]
  return {
    id: digestOf(declared),
    name: declared.name,
    prompt: prompt.en,
    type: type === 'choices' ? 'several' : type === 'text' ? type : 'one',
    choices: [
      ...offered.map(({ verdict, description }) => ({ name: verdict, description })),
      { name: UNSURE },
    ],
  }
}

const valuesOf = (question: Question, answer: Answer) => {
  const word = asOneWord(question, answer)!
  return question.type === 'choices' ? word.split(OPTION_SEPARATOR) : [word]
}

/** The project's label. A tool can hold only a point of a scale, so that is the one nearest the median. */
function labelOn(
  project: Project,
  { kind, question }: DeclaredQuestion,
  key: string,
): Answer | null | undefined {
  if (!hasOwnGoldRule(question)) return findLabel(project, { kind, key })
  const all = answersOn(project, { kind, key })
  const rulings = all.filter(({ adjudicates }) => adjudicates)
  const votes = (rulings.length > 0 ? rulings : all).map(({ annotator, verdict, value }): Vote => [
    annotator,
    verdict,
    value,
  ])
  const label = goldLabelOf(question, votes, 'median')
  return label && question.type === 'scale'
    ? { verdict: nearestPoint(question, label.verdict), value: null }
    : label
}

export interface PairExport {
  format: ExportFormat
  file: string
  question?: string
  /** By default every pair. */
  keys?: string[]
  answers: 'labels' | 'votes' | 'none'
  blind: boolean
}

function taskOf(
  project: Project,
  key: string,
  questions: DeclaredQuestion[],
  { answers, blind }: PairExport,
): PairTask[] {
  const pairs = pairKeysOf(key).flatMap((each) => pairsWithKey(project, each).slice(0, 1))
  if (pairs.length < pairKeysOf(key).length) return []
  const [{ source, candidate, context, references }, other] = pairs as [StoredPair, StoredPair?]
  const candidates: PairTask['texts'] = other
    ? { candidate_a: candidate, candidate_b: other.candidate }
    : { candidate }
  const showsReference =
    references.length > 0 && questions.some(({ declaration }) => declaration.showReference)
  const given = questions.flatMap((declared) => {
    const { kind, question } = declared
    const label = answers === 'labels' && labelOn(project, declared, key)
    const own: (Answer & { annotator?: string })[] =
      answers === 'votes'
        ? answersOn(project, { kind, key }).filter(({ adjudicates, conflict }) => !adjudicates && !conflict)
        : label
          ? [label]
          : []
    return own.map((answer) => ({
      annotator: answer.annotator,
      id: digestOf(declared),
      values: valuesOf(question, answer),
    }))
  })
  const named = { source, ...candidates, ...(context !== null && { context }) }
  return [
    {
      key,
      texts: {
        ...(context !== null && { context }),
        source,
        ...candidates,
        ...(showsReference && { reference: references.join('\n') }),
      },
      meta: blind
        ? {}
        : ({
            ...kindNamed(project, questions[0]!.kind).privateFields!(project, key),
            ...named,
          } as JsonRecord),
      answers: Array.from(
        groupBy(given, ({ annotator }) => annotator),
        ([annotator, own]) => ({
          annotator,
          values: new Map(own.map(({ id, values }) => [id, values])),
        }),
      ),
    },
  ]
}

/** Questions that one project of the tool cannot ask together go to files of their own, named after the first of them. */
export function exportPairs(project: Project, input: PairExport, onProgress: (fraction: number) => void) {
  const { format, file, question } = input
  const writer = PAIR_WRITERS[format]
  if (!writer) throw new UserError(`${format} cannot hold pairs`, `${format} 形式にはペアを書き出せません`)
  const asked = question === undefined ? askedQuestions(project) : [answeredQuestion(project, question)]
  const batches = groupBy(asked, (each) =>
    writer.typesApart && each.question.type === 'text' ? each : isComparison(each),
  )
  const sources = input.keys ? [] : [...keysBySource(project)]
  const files: WrittenFiles = {}
  let items = 0
  for (const questions of batches.values()) {
    const compares = isComparison(questions[0]!)
    const keys = input.keys
      ? [...new Set(input.keys)].filter((key) => pairKeysOf(key).length > 1 === compares)
      : sources.flatMap((own) => (compares ? comparisonsAmong(own) : own))
    const tasks = keys.flatMap((key, index) => {
      onProgress(index / keys.length)
      return taskOf(project, key, questions, input)
    })
    if (tasks.length === 0) continue
    const stem = items === 0 ? '' : `.${controlsOf(asTaskQuestion(questions[0]!)).main}`
    for (const [ending, content] of Object.entries(writer.write(tasks, questions.map(asTaskQuestion), file)))
      files[stem + (stem && !ending ? extname(file) : ending)] = content
    items += tasks.length
  }
  if (items === 0)
    throw new UserError('there is nothing to export', '書き出せる項目がありません').at(project.path)
  return { items, leftOut: 0, files }
}

/** What one person gave for a question that Mekiki asked, under whichever names the tool keeps it. */
function valuesGiven(question: TaskQuestion, isAlone: boolean, marks: Mark[], data: JsonRecord): string[] {
  const controls: string[] = Object.values(controlsOf(question))
  const labels = new Map(question.choices.map(({ name }) => [doccanoLabel(question, name), name]))
  const marked = marks.flatMap(({ field, values }) =>
    values.map(String).flatMap((value) => {
      if (controls.includes(field)) return value
      return field === 'label' ? (labels.get(value) ?? (isAlone ? value : [])) : []
    }),
  )
  // Label Studio's flat exports keep a single value beside the data.
  const bare = controls.flatMap((name) =>
    [isRecord(data[name]) ? data[name].text : data[name]].flat().flatMap((cell) => filledText(cell) ?? []),
  )
  return [...new Set(marked.length > 0 ? marked : bare)]
}

function answerFrom({ name, question }: DeclaredQuestion, values: string[]): Answer {
  if (values.length === 1 || question.type === 'choices')
    return fromOneWord(question, values.join(OPTION_SEPARATOR))
  throw new UserError(
    `it has several answers to ${name} (${values.join(', ')}), and can have one`,
    `${name} への回答が複数あります (${values.join(', ')})。1 つだけにしてください`,
  )
}

const unnamed = () =>
  new UserError(
    'it names no annotator; say whose answers these are',
    '判定者がありません。誰の回答かを指定してください',
  )

/** The answers on a task that Mekiki wrote, to the versions of the questions that it asked. Undefined if it is not this project's. */
function ownAnswers(
  project: Project,
  { line, data, annotations }: AnnotatedRecord,
): FileAnswer[] | undefined {
  const key = cellText(data[PAIR_KEY])
  const ids = cellText(data[PAIR_QUESTIONS]).split(' ')
  const questions = ids.flatMap(
    (id) => declaredQuestions(project).find((each) => digestOf(each) === id) ?? [],
  )
  const fits = (each: DeclaredQuestion) => pairKeysOf(key).length === (isComparison(each) ? 2 : 1)
  if (
    questions.length < ids.length ||
    !questions.every(fits) ||
    !pairKeysOf(key).every((each) => hasPair(project, each))
  )
    return undefined
  return annotations.flatMap(({ marks, annotator, answeredAt }) =>
    questions.flatMap((declared) => {
      const values = valuesGiven(asTaskQuestion(declared), questions.length === 1, marks, data)
      if (values.length === 0) return []
      if (annotator === undefined) throw unnamed()
      return {
        line,
        annotator,
        answeredAt,
        item: itemOf(project, { kind: declared.kind, key }),
        ...answerFrom(declared, values),
      }
    }),
  )
}

/** Each field of answers is a question. In doccano's one field, a label may name its question before a colon. */
function ratingsOn(pair: PairName, { line, annotations }: AnnotatedRecord): PlacedRating[] {
  return annotations.flatMap(({ marks, annotator }) => {
    const given = marks
      .filter(({ span, kind }) => !span && kind !== 'unreadable' && kind !== 'remark')
      .flatMap(({ field, values }) =>
        values.map(String).map((value) => {
          const [, question, answer = value] = (field === 'label' && /^(.+?): (.+)$/s.exec(value)) || []
          return { question: field === 'label' ? question : field.replace(/-untyped$/, ''), answer }
        }),
      )
    if (given.length > 0 && annotator === undefined) throw unnamed()
    return Array.from(
      groupBy(given, ({ question }) => question),
      ([question, own]) => ({
        line,
        pair,
        annotator,
        question,
        answer: own.map(({ answer }) => answer).join(OPTION_SEPARATOR),
      }),
    )
  })
}

/** Tasks from elsewhere are read as the rows of any table of pairs are. */
function foreignPairs(file: string, records: AnnotatedRecord[], rejected: RejectedRow[]) {
  const columns = [...new Set(records.flatMap(({ data }) => Object.keys(data)))].filter(
    (name) => !name.startsWith(OWN_TASK),
  )
  const rows = records.map(({ line, data }) => ({ line, cells: columns.map((name) => data[name] ?? null) }))
  const table = {
    file,
    format: 'jsonl' as const,
    hasHeader: true,
    columns,
    titleLines: [],
    passedOver: [],
    rejected: [],
  }
  const reader = rows.length > 0 && rowReader(table, rows, { systems: [] })
  // A tool may repeat a task for each annotator and question.
  const pairs = new Map<string, NewPair>()
  const ratings = records.flatMap((record, at) =>
    orRejected(rejected, record.line, () => {
      const [read] = withKeys(reader ? reader.read(rows[at]!, pairs.size + 1) : []) as [NewPair]
      return ratingsOn(
        getOrCreate(pairs, read.system + read.key, () => read),
        record,
      )
    }),
  )
  return { pairs: [...pairs.values()], ratings }
}

/** Adds the pairs that the project lacks, and the answers as one import. `rejected` gains the tasks that cannot be used. */
export async function importPairs(
  project: Project,
  { records, rejected }: { records: AnnotatedRecord[]; rejected: RejectedRow[] },
  input: ImportOptions & { file: string; question?: string },
  report: ReportProgress,
) {
  const [file, revision] = [inputName(input.file), pairsRevision(project)]
  for (const each of records.flatMap(({ annotations }) => annotations)) each.annotator ??= input.annotator
  const foreign: AnnotatedRecord[] = []
  const own = records.flatMap((record) =>
    orRejected(rejected, record.line, () => {
      const answers = ownAnswers(project, record)
      if (answers) return answers
      if (PAIR_KEY in record.data && !('candidate' in record.data))
        throw new UserError(
          'this project does not have its pair or its question',
          'そのペアか質問がこのプロジェクトにありません',
        )
      foreign.push(record)
      return []
    }),
  )
  const { pairs, ratings } = foreignPairs(file, foreign, rejected)
  const rated = answersInRatings(project, { file, rejected: [] }, ratings, {
    usualQuestion: input.question,
    infersAny: true,
  })
  // A tool numbers its tasks anew, so a pair that the project has is known by its texts.
  const added = unknownPairs(
    project,
    file,
    pairs.filter(
      ({ key, system }) =>
        !pairsWithKey(project, key).some((held) => system === UNNAMED_SYSTEM || held.system === system),
    ),
  )
  if (!input.dryRun) await savePairs(project, { name: basename(file) }, added, revision, report)
  const all = { ...rated, answers: [...own, ...rated.answers].sort((a, b) => a.line - b.line) }
  return {
    pairs: added.length,
    summary: await (input.dryRun ? previewRatings : saveRatings)(project, input.file, all, input, report),
  }
}
