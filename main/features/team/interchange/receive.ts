// Another tool's tasks as instances and judgments.
import { refKey } from '../../../core/log/items'
import { annotatorName, byItem, type Judgment } from '../../../core/log/record'
import { type OnWritten, recordInBulk } from '../../../core/log/staged'
import type { Project } from '../../../core/project'
import { cardOf, isBlindFile, itemOf, kindNamed } from '../../../core/review/kinds'
import { groupBy } from '../../../engine/collections'
import { itemKey, normalizeItem, type ParaphraseItem } from '../../../engine/paraphrase/items'
import { UserError } from '../../../engine/user-error'
import { INSTANCE_FIELDS, instanceRecordsOf } from '../../../formats/instances/read-instances'
import { isParaphraseTask, type ReadTask } from '../../../formats/interchange/task'
import { foldName } from '../../../formats/table/columns'
import type { JsonRecord, RejectedRow } from '../../../formats/table/table'
import { predictionOf } from '../../light-verbs/kinds'
import { PARAPHRASE } from '../../light-verbs/labels'
import { projectJudge } from '../../light-verbs/model'
import { addInstances } from '../../training/data/add'
import { allInstances, digestOf, digestOfKey, LABEL_KIND } from '../../training/data/instances'
import { MARK } from './offer'

type Answer = Judgment & { annotator: string }

function paraphraseAnswers(project: Project, { meta, answers }: ReadTask): Answer[] {
  const paraphrase = normalizeItem(meta as JsonRecord & ParaphraseItem)
  const item = itemOf({ kind: PARAPHRASE, key: itemKey(paraphrase) })
  const prediction = isBlindFile(project) ? null : predictionOf(projectJudge(project).verdict(paraphrase))
  return answers.map(({ annotator, choice }) => {
    const verdict = foldName(choice)
    if (!kindNamed(PARAPHRASE).verdicts.includes(verdict)) {
      throw new UserError(
        `its label is ${choice}, not yes, no or unsure`,
        `ラベルが ${choice} です (使える値: yes, no, unsure)`,
      )
    }
    if (annotator !== undefined) return { item, verdict, prediction, annotator }
    throw new UserError(
      'it names no annotator; say whose answers these are',
      '判定者がありません。誰の回答かを指定してください',
    )
  })
}

/** A tool that repeats a task for each annotator means one instance. */
function joinRepeats(tasks: ReadTask[]): ReadTask[] {
  const isCopyOfRow = ({ meta, answers }: ReadTask) =>
    meta.id === undefined && !answers.some(({ annotator }) => annotator)
  const same = groupBy(tasks, (task) =>
    isCopyOfRow(task)
      ? task
      : JSON.stringify([task.meta.id, task.meta.word, task.meta.domain, task.text, task.span]),
  )
  return [...same.values()].map((repeats) => ({
    ...repeats[0]!,
    answers: repeats.flatMap(({ answers }) => answers),
  }))
}

/** Checked as the rows of any table of instances are. A file by one person alone gives the instances' own labels. */
function instanceRows(file: string, tasks: ReadTask[], rejected: RejectedRow[]) {
  const people = new Set(tasks.flatMap(({ answers }) => answers.flatMap(({ annotator }) => annotator ?? [])))
  const rows = tasks.map(({ text, span, meta: { [MARK]: mark, ...meta }, answers }, index) => {
    const given = answers.findLast(({ annotator }) => annotator === undefined || (people.size === 1 && !mark))
    const record: JsonRecord = { ...meta, text, ...span, label: given?.choice ?? null }
    return { line: index, cells: INSTANCE_FIELDS.map((field) => record[field] ?? null), record }
  })
  const table = {
    file,
    format: 'jsonl' as const,
    hasHeader: true,
    columns: [...INSTANCE_FIELDS],
    titleLines: [],
    passedOver: [],
    rejected: [],
    rows,
  }
  const read = instanceRecordsOf(table)
  for (const { line, cause } of read.rejected) rejected.push({ line: tasks[line]!.line, cause })
  return read.records.map((record) => ({ ...record, task: tasks[record.line]! }))
}

async function receiveInstances(project: Project, file: string, tasks: ReadTask[], rejected: RejectedRow[]) {
  const rows = instanceRows(file, joinRepeats(tasks), rejected)
  // By id as well as content, since a task that was sent out may be the second of two equal texts.
  const byId = new Map(allInstances(project).map(({ key, id }) => [`${digestOfKey(key)} ${id}`, key]))
  const keyOf = ({ value }: (typeof rows)[number]) =>
    value.label ? undefined : byId.get(`${digestOf(value)} ${value.id}`)
  const records = rows.filter((row) => !keyOf(row))
  const columns = [...new Set(records.flatMap(({ original }) => Object.keys(original)))]
  const { keys, added, differing } = await addInstances(project, { name: file, columns, records })
  const newKeys = new Map(records.map((row, index) => [row, keys[index]!]))
  const answers = rows.flatMap((row) => {
    const item = itemOf({ kind: LABEL_KIND, key: newKeys.get(row) ?? keyOf(row)! })
    return row.task.answers.flatMap(({ annotator, choice }): Answer[] => {
      if (annotator === undefined) return []
      const { prediction } = cardOf(project, item)
      return [{ item, annotator, verdict: 'label', value: choice.trim().normalize(), prediction }]
    })
  })
  return { added, differing, answers }
}

/** Adds what the project lacks. `rejected` gains the tasks that cannot be used. */
export async function receiveTasks(
  project: Project,
  file: string,
  tasks: ReadTask[],
  rejected: RejectedRow[],
  onWritten?: OnWritten,
) {
  const judged = tasks.filter(isParaphraseTask).flatMap((task) => {
    try {
      return paraphraseAnswers(project, task)
    } catch (error) {
      if (!(error instanceof UserError)) throw error
      rejected.push({ line: task.line, cause: { en: error.message, ja: error.ja } })
      return []
    }
  })
  const others = tasks.filter((task) => !isParaphraseTask(task))
  const { added, differing, answers } = await receiveInstances(project, file, others, rejected)
  const people = groupBy([...judged, ...answers], (answer) => annotatorName(answer.annotator))
  const lastAnswers = [...people].flatMap(([annotator, own]) => {
    const author = { annotator }
    // Only someone's last answer on an item, so that importing the file again replays no change of mind.
    const last = new Map(own.map((answer) => [refKey(answer.item), answer]))
    return Array.from(last.values(), (answer) => [author, answer] as const)
  })
  const judgments = await recordInBulk(project, byItem(lastAnswers), onWritten)
  return { instances: added, judgments, differing }
}
