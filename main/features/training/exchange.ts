// Instances as the tasks of other annotation tools.

import type { Project } from '../../core/project'
import type { TaskExchange } from '../../core/review/kinds'
import {
  type AddFeature,
  contextOf,
  paperSpanFeatures,
  paperTextFeatures,
} from '../../engine/classify/features/context'
import { pairFeatures } from '../../engine/classify/features/pair-features'
import { groupBy } from '../../engine/collections'
import { INSTANCE_FIELDS, instanceRecordsOf } from '../../formats/instances/read-instances'
import { OWN_TASK, type ReadTask } from '../../formats/interchange/task'
import { cellText, type JsonRecord, type RejectedRow } from '../../formats/table/table'
import { hasEnglish, loadAnalyser } from './classify/load-problem'
import { addInstances } from './data/add'
import { allInstances, digestOf, digestOfKey, instanceWithKey, toInstance } from './data/instances'
import { testKeys } from './data/roles'
import { thesaurusOf } from './data/thesaurus'
import { labelsOfWord } from './kinds'
import { placedInstances, statesIn } from './state'

/** Other tools show one text, so a second is written below the first, and travels in the metadata as well. */
const BETWEEN_TEXTS = '\n\n'

function withoutSecondText(task: ReadTask): ReadTask {
  const [text, ending] = [task.text.trimEnd(), BETWEEN_TEXTS + cellText(task.meta.text2)]
  return text.endsWith(ending) ? { ...task, text: text.slice(0, -ending.length) } : task
}

/** A task of Mekiki's own is matched by its id, though the tool trimmed its text or someone widened its span. */
function asSentOut(project: Project, tasks: ReadTask[]): ReadTask[] {
  const byId = groupBy(allInstances(project), ({ id }) => id)
  return tasks.map((task) => {
    const { meta, span } = task
    const sent = (OWN_TASK in meta ? (byId.get(cellText(meta.id)) ?? []) : []).filter(
      ({ word, text, start, end }) =>
        word === cellText(meta.word) &&
        text.trim() === task.text.trim() &&
        (span ? start !== null && start < span.end && span.start < end! : start === null),
    )
    if (sent.length !== 1) return task
    const { text, start, end } = sent[0]!
    return { ...task, text, span: span && { start: start!, end: end! } }
  })
}

/** A tool that repeats a task for each annotator means one instance. */
function joinRepeats(tasks: ReadTask[]): ReadTask[] {
  const isCopyOfRow = ({ meta, answers }: ReadTask) =>
    meta.id === undefined && !answers.some(({ annotator }) => annotator)
  const same = groupBy(tasks, (task) =>
    isCopyOfRow(task)
      ? task
      : JSON.stringify([
          task.meta.id,
          task.meta.word,
          task.meta.domain,
          task.text,
          task.meta.text2,
          task.span,
        ]),
  )
  return [...same.values()].map((repeats) => ({
    ...repeats[0]!,
    answers: repeats.flatMap(({ answers }) => answers),
  }))
}

/** Checked as the rows of any table of instances are. A file by one person alone gives the instances' own labels. */
function instanceRows(file: string, tasks: ReadTask[], rejected: RejectedRow[]) {
  const people = new Set(tasks.flatMap(({ answers }) => answers.flatMap(({ annotator }) => annotator ?? [])))
  const rows = tasks.map(({ text, span, meta: { [OWN_TASK]: mark, ...meta }, answers }, index) => {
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

export default {
  subject: 'instances',
  isInUse: (project) => allInstances(project).length > 0,
  offer(project, { keys, withLabels, forTraining }) {
    const [stateOf, locked, wanted] = [statesIn(project), testKeys(project), keys && new Set(keys)]
    const all = placedInstances(project).filter(({ key }) => wanted?.has(key) ?? true)
    const tasks = all.flatMap((instance) => {
      const { key, id, word, domain, text, text2, start, end } = instance
      const { label, weight } = stateOf(instance)
      if ((weight === 0 && withLabels) || (forTraining && instance.role === 'copy')) return []
      const span = start === null || end === null ? undefined : { start, end }
      return {
        key,
        label,
        isTest: forTraining && locked.has(key),
        text: text2 ? text + BETWEEN_TEXTS + text2 : text,
        span,
        meta: { id, ...(word && { word }), ...(domain && { domain }), ...(text2 && { text2 }) },
        choices: labelsOfWord(project, word),
      }
    })
    return { tasks, leftOut: all.length - tasks.length }
  },
  async featuresOf(project, keys) {
    const instances = keys.map((key) => instanceWithKey(project, key))
    const analyse = await loadAnalyser(hasEnglish(instances.map(toInstance)))
    const [stateOf, thesaurus] = [statesIn(project), thesaurusOf(project)]
    return instances.map((instance) => {
      const { id, word, domain } = instance
      const features: string[] = []
      const add: AddFeature = (template, name) => void features.push(`${template}=${name}`)
      if (instance.start === null) paperTextFeatures(analyse(instance.text).words, add, thesaurus)
      else paperSpanFeatures(contextOf(toInstance(instance), analyse), add, thesaurus)
      if (instance.text2) pairFeatures(analyse(instance.text).words, analyse(instance.text2).words, add)
      return { about: { id, word, domain }, weight: stateOf(instance).weight, features }
    })
  },
  takes: () => true,
  async receive(project, { name, tasks, rejected, dryRun }) {
    const rows = instanceRows(name, joinRepeats(asSentOut(project, tasks.map(withoutSecondText))), rejected)
    // By id as well as content, since a task that was sent out may be the second of two equal texts.
    const byId = new Map(allInstances(project).map(({ key, id }) => [`${digestOfKey(key)} ${id}`, key]))
    const keyOf = ({ value }: (typeof rows)[number]) =>
      value.label ? undefined : byId.get(`${digestOf(value)} ${value.id}`)
    const records = rows.filter((row) => !keyOf(row))
    const columns = [...new Set(records.flatMap(({ original }) => Object.keys(original)))]
    const { keys, added, differing } = await addInstances(project, { name, columns, records, dryRun })
    const newKeys = new Map(records.map((row, index) => [row, keys[index]!]))
    return {
      added,
      differing,
      found: rows.map((row) => ({ task: row.task, key: newKeys.get(row) ?? keyOf(row)! })),
    }
  },
} satisfies TaskExchange
