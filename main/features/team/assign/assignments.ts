import { z } from 'zod'
import { Roster, rosterOf } from '../../../core/log/roster'
import type { Project } from '../../../core/project'
import { listQueue } from '../../../core/review/list-queue'
import { allLists, type ListPlan } from '../../../core/review/lists'

const settingsSchema = z.object({ annotator: z.string(), blind: z.boolean() })

/** One annotator's share of a round of work. It is a list, which has the same id in their file. */
export const assignmentsAmong = (lists: readonly Required<ListPlan>[], roster: Roster) =>
  lists.flatMap(({ id, name, purpose, settings }) => {
    const { data } = settingsSchema.safeParse(settings)
    if (purpose !== 'assignment' || !data || roster.withdrawn.has(id) || !roster.counts(data.annotator))
      return []
    return [{ id, round: name, ...data, annotator: roster.personOf(data.annotator) }]
  })

/** Who has answered how much of what they were given. An answer in conflict is still owed. */
export const assignmentProgress = (project: Project) =>
  assignmentsAmong(allLists(project), rosterOf(project)).map((assignment) => {
    const { done, total } = listQueue.open(project, assignment.id).progress(assignment.annotator)
    return { ...assignment, total, done, owed: total - done }
  })

export type AssignmentProgress = ReturnType<typeof assignmentProgress>[number]

export const owedItems = (project: Project, assignment: string, annotator: string) => [
  ...listQueue.open(project, assignment).items(annotator),
]
