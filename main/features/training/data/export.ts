import type { ReportProgress } from '../../../core/operation'
import type { Project } from '../../../core/project'
import { UserError } from '../../../engine/user-error'
import { cellText, isBlank, type Json, type JsonRecord } from '../../../formats/table/table'
import { allFindings } from '../models/findings'
import { runWords } from '../classify/run-words'
import { projectWords } from '../models/problems'
import { thesaurusOf } from './thesaurus'
import { type InstanceState, type PlacedInstance, placedInstances, statesIn } from '../state'
import { DECISION_KIND, instanceFiles, originalRows } from './instances'
import { testKeys } from './roles'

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

export const isForTraining = ({ role }: PlacedInstance, { label, weight }: InstanceState) =>
  (role === 'source' || role === 'target') && label !== null && weight > 0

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

/** The row with more fields. A cell of its own that one would replace is kept as `original_NAME`. */
export function withFields(original: JsonRecord, fields: JsonRecord): JsonRecord {
  const row = { ...original }
  const replaced: JsonRecord = {}
  for (const [name, value] of Object.entries(fields)) {
    const own: Json | undefined = original[name]
    if (own !== undefined && cellText(own).trim().normalize() === cellText(value).normalize()) continue
    if (!isBlank(own)) replaced[`original_${name}`] = own!
    // A file whose labels are numbers keeps them so.
    row[name] = typeof own === 'number' && String(Number(value)) === value ? Number(value) : value
  }
  return Object.assign(row, replaced)
}

/** Every instance as it was added and in that order, with its label now, weight, decision and reason. */
export function exportedRows(project: Project, { training, weighted }: ExportChoices = {}): JsonRecord[] {
  const instances = new Map(placedInstances(project).map((instance) => [instance.key, instance]))
  const stateOf = statesIn(project)
  const reasons = reasonsIn(project)
  const findings = weighted ? allFindings(project) : undefined
  const locked = testKeys(project)
  const rows: JsonRecord[] = []
  for (const { key, original } of originalRows(project)) {
    const instance = instances.get(key)
    const state = instance && stateOf(instance)
    if (!state || (training && !isForTraining(instance, state))) continue
    const fields = {
      id: instance.id,
      label: state.label,
      weight: Number((state.weight * (findings?.get(key)?.weight ?? 1)).toPrecision(12)),
      decision: state.decision?.verdict ?? null,
      reason: reasons.get(key) ?? null,
      ...(locked.size > 0 && !training && { test: locked.has(key) }),
    }
    rows.push(withFields(original, fields))
  }
  return rows
}

/** The files' own columns in their order, then the added ones. */
export function columnsOf(project: Project, rows: readonly JsonRecord[]): string[] {
  const columns = new Set(instanceFiles(project).flatMap(({ settings }) => settings.columns))
  for (const row of rows) for (const column in row) columns.add(column)
  return [...columns]
}

export async function predictedRows(project: Project, report: ReportProgress): Promise<JsonRecord[]> {
  const added = new Map<string, JsonRecord>()
  const words = projectWords(project).filter(({ split }) => split.targetRows.length > 0)
  const work = words.map(({ instances, split }) => ({ instances, plan: split, steps: ['default'] as const }))
  const predictions = await runWords('predictTarget', work, thesaurusOf(project), report)
  for (const [at, { keys, instances, split }] of words.entries()) {
    const taught = new Set(split.taught.map(({ row }) => row))
    for (const row of split.targetRows) {
      const { label = null, probability = null } = predictions[at]![0]!.get(row) ?? {}
      added.set(keys[row]!, {
        id: instances[row]!.id,
        predicted: label,
        probability,
        learned_from: taught.has(row),
      })
    }
  }
  if (added.size === 0) throw new UserError('there is no target to predict', '予測するターゲットがありません')
  return [...originalRows(project)].flatMap(({ key, original }) => {
    const fields = added.get(key)
    return fields ? [withFields(original, fields)] : []
  })
}
