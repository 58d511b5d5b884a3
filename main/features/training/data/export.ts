import type { ReportProgress } from '../../../core/operation'
import type { Project } from '../../../core/project'
import { UserError } from '../../../engine/user-error'
import { INSTANCE_FIELDS } from '../../../formats/instances/read-instances'
import { columnNamed } from '../../../formats/table/columns'
import { cellText, isBlank, type Json, type JsonRecord } from '../../../formats/table/table'
import { runWords } from '../classify/run-words'
import { allFindings } from '../models/findings'
import { projectWords } from '../models/problems'
import { isForTraining, placedInstances, statesIn } from '../state'
import { DECISION_KIND, type FileSettings, instanceFiles, originalRows } from './instances'
import { testKeys } from './roles'
import { thesaurusOf } from './thesaurus'

export interface ExportChoices {
  /** Only what a model may learn from: no test instance, and none without a label or a weight. */
  training?: boolean
  /** Multiply each source instance's weight by its three-level density weight. */
  weighted?: boolean
}

/** Stands in where nobody wrote a reason, by what the engine advised when the decision was made. */
const ADVISED_REASONS: Record<string, string> = {
  relabel: 'probably mislabelled',
  downweight: 'unlike the target',
}

function reasonsIn(project: Project): Map<string, string | null> {
  const rows = project.all<{
    key: string
    verdict: string | null
    predicted: string | null
    comment: string | null
  }>(
    `SELECT i.key, i.verdict, i.predicted,
       group_concat(e.comment, '; ') FILTER (WHERE i.verdict ISNULL OR a.verdict = i.verdict) AS comment
     FROM answers a JOIN items i ON i.id = a.item JOIN events e ON e.seq = a.event
     WHERE a.kind = ? GROUP BY i.id`,
    DECISION_KIND,
  )
  return new Map(
    rows.map(({ key, verdict, predicted, comment }) => {
      if (verdict === null) return [key, ['unsure or disputed', comment].filter(Boolean).join(': ')]
      return [key, comment ?? (verdict === 'keep' ? null : (ADVISED_REASONS[String(predicted)] ?? null))]
    }),
  )
}

/** Every export writes these, so a column that differs only in case or width is the same one. */
const WRITTEN_FIELDS = ['id', 'label', 'weight', 'decision', 'reason', 'test']

/** The field that takes the place of each of a file's columns. For training, whatever was read gets its usual name. */
function renamesOf({ columns, fieldColumns = {} }: FileSettings, { training }: ExportChoices) {
  const renames = new Map<string | undefined, string>()
  for (const field of training ? [...INSTANCE_FIELDS, ...WRITTEN_FIELDS] : WRITTEN_FIELDS) {
    const namesake = columns[columnNamed(columns, field)]
    const read = training ? fieldColumns[field] : undefined
    if (!renames.has(namesake)) renames.set(namesake, read === undefined ? field : `original_${field}`)
    if (read !== undefined) renames.set(read, field)
  }
  return (column: string) => renames.get(column) ?? column
}

/** The row with more fields. A cell of its own that one would replace is kept as `original_NAME`. */
function withFields(row: JsonRecord, fields: JsonRecord, { training }: ExportChoices): JsonRecord {
  const replaced: JsonRecord = {}
  for (const [name, value] of Object.entries(fields)) {
    const own: Json | undefined = row[name]
    const isSame =
      own !== undefined && cellText(own).trim().normalize() === cellText(value).trim().normalize()
    // To train on, a label has one spelling and no earlier one beside it.
    const isSoleLabel = training && name === 'label'
    if (isSame && !isSoleLabel) continue
    if (!isBlank(own) && !isSoleLabel) replaced[`original_${name}`] = own!
    // A file whose labels are numbers keeps them so.
    row[name] = typeof own === 'number' && String(Number(value)) === value ? Number(value) : value
  }
  return Object.assign(row, replaced)
}

/** The rows as they were added and in that order, each with the fields that are given for it. */
function rowsWith(
  project: Project,
  choices: ExportChoices,
  fieldsOf: (key: string) => JsonRecord | undefined,
) {
  const files = instanceFiles(project)
  const renames = new Map(files.map(({ id, settings }) => [id, renamesOf(settings, choices)]))
  const rows: JsonRecord[] = []
  for (const { key, run, original } of originalRows(project)) {
    const [fields, nameOf] = [fieldsOf(key), renames.get(run)]
    if (!fields || !nameOf) continue
    const cells = Object.entries(JSON.parse(original) as JsonRecord)
    const row = Object.fromEntries(cells.map(([column, cell]) => [nameOf(column), cell]))
    rows.push(withFields(row, fields, choices))
  }
  return rows
}

/** Every instance with its label now, weight, decision and reason. */
export function exportedRows(project: Project, choices: ExportChoices = {}): JsonRecord[] {
  const { training, weighted } = choices
  const instances = new Map(placedInstances(project).map((instance) => [instance.key, instance]))
  const [stateOf, reasons, locked] = [statesIn(project), reasonsIn(project), testKeys(project)]
  const findings = weighted ? allFindings(project) : undefined
  return rowsWith(project, choices, (key) => {
    const instance = instances.get(key)
    const state = instance && stateOf(instance)
    if (!state || (training && !isForTraining(instance, state))) return undefined
    const isCopy = instance.role === 'copy'
    return {
      id: instance.id,
      label: state.label,
      ...(training && { domain: instance.domain || null }),
      weight: isCopy ? 0 : Number((state.weight * (findings?.get(key)?.weight ?? 1)).toPrecision(12)),
      decision: state.decision?.verdict ?? null,
      reason: isCopy && !state.decision ? 'copy of a test text' : (reasons.get(key) ?? null),
      ...(locked.size > 0 && !training && { test: locked.has(key) }),
    }
  })
}

/** The files' own columns in their order, then the added ones. */
export function columnsOf(project: Project, rows: readonly JsonRecord[], choices: ExportChoices): string[] {
  const files = instanceFiles(project).map(({ settings }) => settings)
  const own = files.flatMap((file) => file.columns.map(renamesOf(file, choices)))
  const used = new Set<string>()
  for (const row of rows) for (const column in row) used.add(column)
  return [...new Set([...own.filter((column) => rows.length === 0 || used.has(column)), ...used])]
}

export async function predictedRows(project: Project, report: ReportProgress): Promise<JsonRecord[]> {
  const added = new Map<string, JsonRecord>()
  const [stateOf, locked] = [statesIn(project), testKeys(project)]
  const words = projectWords(project).filter(({ split }) => split.targetRows.length > 0)
  const work = words.map(({ instances, split }) => ({ instances, plan: split, steps: ['default'] as const }))
  const predictions = await runWords('predictTarget', work, thesaurusOf(project), report)
  for (const [at, { keys, instances, split }] of words.entries()) {
    const learned = new Set(split.labelledTarget.map(({ row }) => row))
    for (const row of split.targetRows) {
      const { label = null, probability = null } = predictions[at]![0]!.get(row) ?? {}
      added.set(keys[row]!, {
        id: instances[row]!.id,
        label: stateOf({ key: keys[row]!, given: instances[row]!.label ?? null }).label,
        predicted: label,
        probability,
        learned_from: learned.has(row),
        test: locked.has(keys[row]!),
      })
    }
  }
  if (added.size === 0) throw new UserError('there is no target to predict', '予測するターゲットがありません')
  return rowsWith(project, {}, (key) => added.get(key))
}
