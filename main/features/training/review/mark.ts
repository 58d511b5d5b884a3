import { z } from 'zod'
import { type Judgment, oneAction, recordJudgments } from '../../../core/log/record'
import { type OnWritten, recordInBulk } from '../../../core/log/staged'
import type { Project } from '../../../core/project'
import { UserError } from '../../../engine/user-error'
import { MAX_NAME_LENGTH } from '../../../formats/instances/read-instances'
import { DECISION_KIND, wordOfKey } from '../data/instances'
import { adviceOn, findingOn } from '../models/findings'
import { DECISIONS, LOWERED_WEIGHT } from '../state'
import { type InstanceFilter, type Listed, selectInstances } from './listing'

/** Decisions made outside the review queue share this name, so that the latest can be undone. */
export const MARKS_QUEUE = 'instance-marks'

/** `clear` withdraws the annotator's decision. */
export const markSchema = z.object({
  decision: z.enum([...DECISIONS, 'clear']),
  label: z.string().min(1).max(MAX_NAME_LENGTH).optional(),
  weight: z.number().min(0).max(1).optional(),
  reason: z.string().max(10_000).optional(),
})
export type Mark = z.infer<typeof markSchema>

export function judgmentOf(
  project: Project,
  key: string,
  { decision, label, weight, reason }: Mark,
): Judgment {
  if (decision === 'relabel' && label === undefined)
    throw new UserError('relabel needs a label', 'ラベルの変更には label が必要です')
  if (decision === 'downweight' && weight !== undefined && weight >= 1)
    throw new UserError('a lowered weight must be under 1', '下げた後の重みは 1 未満にしてください')
  const values: Partial<Record<Mark['decision'], string>> = {
    relabel: label?.normalize(),
    // One spelling of the usual weight, so that people who choose it agree.
    downweight: weight === LOWERED_WEIGHT ? undefined : weight?.toString(),
  }
  return {
    item: { kind: DECISION_KIND, key, group: wordOfKey(key) },
    verdict: decision === 'clear' ? null : decision,
    value: values[decision],
    comment: decision === 'clear' ? null : reason,
    prediction: adviceOn(findingOn(project, key)),
  }
}

export const saveMark = (project: Project, annotator: string, key: string, mark: Mark) =>
  recordJudgments(project, { annotator, queue: MARKS_QUEUE }, [judgmentOf(project, key, mark)])

export const saveMarks = (
  project: Project,
  annotator: string,
  judgments: Judgment[],
  onWritten?: OnWritten,
) => recordInBulk(project, oneAction({ annotator, queue: MARKS_QUEUE }, judgments), onWritten)

/** A sweep replaces decisions made earlier only when its filter asks for them. */
export const sweptBy = (filter: InstanceFilter, selected: Listed[]) =>
  selected.filter(
    ({ instance, standing }) => instance.role === 'source' && (filter.decision || !standing.decision),
  )

/**
 * One decision on the source instances that the filter selects, as one action. Relabelling without a label
 * gives each the label that the analysis suggests, where that is another.
 */
export async function markByFilter(
  project: Project,
  annotator: string,
  filter: InstanceFilter,
  mark: Mark,
  onWritten?: OnWritten,
) {
  const all = selectInstances(project, filter)
  const selected =
    mark.decision === 'clear' ? all.filter(({ standing }) => standing.decision) : sweptBy(filter, all)
  const judgments = selected.flatMap(({ instance, standing, finding }) => {
    const label = mark.label ?? finding?.suggested ?? undefined
    const isIdle = mark.decision === 'relabel' && (label === undefined || label === standing.label)
    return isIdle ? [] : judgmentOf(project, instance.key, { ...mark, label })
  })
  return { selected: selected.length, added: await saveMarks(project, annotator, judgments, onWritten) }
}
