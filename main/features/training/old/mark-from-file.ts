import { z } from 'zod'
import type { Judgment } from '../../../core/log/record'
import type { Project } from '../../../core/project'
import { groupBy } from '../../../engine/collections'
import { UserError } from '../../../engine/user-error'
import { columnNamed, noSuchColumn } from '../../../formats/table/columns'
import { readRecords, type Records } from '../../../formats/table/records'
import type { TableOptions } from '../../../formats/table/table'
import { allInstances, LABEL_KIND, type StoredInstance, wordOfKey } from '../data/instances'
import { judgmentOf, markSchema, saveMarks } from '../review/mark'

const naming = z.object({
  id: z.string(),
  word: z.string().optional(),
  domain: z.string().optional(),
  text: z.string().optional(),
})
type Naming = z.infer<typeof naming>

/** A row with no decision is passed over, so that an export can be filled in and read back. */
const markRow = z.object({
  id: z.string(),
  ...markSchema.partial().shape,
  weight: z.number().min(0).optional(),
  ...naming.omit({ id: true }).shape,
})
type MarkRow = z.infer<typeof markRow>

const labelRow = naming.extend({ label: markSchema.shape.label.unwrap() })

export const readLabels = (path: string, options: TableOptions) => readRecords(path, labelRow, options)

export async function readMarks(path: string, options: TableOptions): Promise<Records<MarkRow>> {
  const read = await readRecords(path, markRow, options)
  if (read.records.length > 0 && columnNamed(read.columns, 'decision') < 0)
    throw noSuchColumn(read.columns, ['decision']).at(read.file)
  return read
}

/** Where files share an id, the row's word, domain or text must tell which instance is meant. */
function instanceMeant(row: Naming, sharing: StoredInstance[] = []): StoredInstance {
  const fits = (instance: StoredInstance) =>
    (['word', 'domain', 'text'] as const).every(
      (field) => row[field] === undefined || row[field].normalize() === instance[field].normalize(),
    )
  const [first, second] = sharing.length > 1 ? sharing.filter(fits) : sharing
  if (!first)
    throw new UserError(`no instance has the id "${row.id}"`, `id が「${row.id}」の事例はありません`)
  if (!second) return first
  throw new UserError(
    `${sharing.length} instances have the id "${row.id}"; add a word, domain or text column to tell which is meant`,
    `id が「${row.id}」の事例が ${sharing.length} 件あります。word、domain、text のいずれかの列で区別してください`,
  )
}

/** Saves a file's answers as one action, all or none. Of two on one instance, the later stands. */
function applyRows<Row extends Naming>(
  project: Project,
  annotator: string,
  { file, records }: Records<Row>,
  answerOf: (row: Row, key: string) => Judgment,
): Promise<number> {
  const byId = groupBy(allInstances(project), ({ id }) => id)
  const judgments = new Map<string, Judgment>()
  for (const { line, value } of records) {
    try {
      const { key } = instanceMeant(value, byId.get(value.id))
      judgments.set(key, answerOf(value, key))
    } catch (error) {
      throw error instanceof UserError ? error.at(file, line) : error
    }
  }
  return saveMarks(project, annotator, [...judgments.values()])
}

export function applyMarks(project: Project, annotator: string, marks: Records<MarkRow>) {
  const records = marks.records.filter(({ value }) => value.decision !== undefined)
  return applyRows(project, annotator, { ...marks, records }, ({ decision, label, weight, reason }, key) =>
    // An exported row that someone marks still has its old weight of 1.
    judgmentOf(project, key, {
      decision: decision!,
      label,
      reason,
      weight: weight === 1 ? undefined : weight,
    }),
  )
}

export const applyLabels = (project: Project, annotator: string, labels: Records<z.infer<typeof labelRow>>) =>
  applyRows(project, annotator, labels, ({ label }, key) => ({
    item: { kind: LABEL_KIND, key, group: wordOfKey(key) },
    verdict: 'label',
    value: label.normalize(),
  }))
