import { join } from 'node:path'
import { saveCopy } from '../../../core/backups'
import { addGuidelines, allGuidelines } from '../../../core/guidelines'
import { appendEvents, eventsOf } from '../../../core/log/events'
import { findItem, type Item, refKey } from '../../../core/log/items'
import { withProject } from '../../../core/open'
import type { Project } from '../../../core/project'
import type { Card } from '../../../core/review/kinds'
import { addList, allLists, itemsOfList, type ListPlan } from '../../../core/review/lists'
import { withTemporaryFolder } from '../../../formats/temporary-files'

interface Assignment {
  list: ListPlan
  annotator: string
  blind: boolean
  items: (Item & { card: Card })[]
}

/** Carries their share of each test sample, so that no copy learns from it. Returns those items. */
function carryTestSamples(project: Project, file: Project, items: readonly Item[]): Set<string> {
  const given = new Set(items.map(refKey))
  const locked = allLists(project)
    .filter(({ purpose }) => purpose === 'test')
    .flatMap((sample) => {
      const share = itemsOfList(project, sample.id).filter((item) => given.has(refKey(item)))
      if (share.length > 0) addList(file, sample, share)
      return share
    })
  return new Set(locked.map(refKey))
}

/** Without their earlier answers, a new one would not replace the old but conflict with it. */
function carryOwnAnswers(project: Project, file: Project, { annotator, blind, items }: Assignment): void {
  for (const item of items) {
    const events = eventsOf(project, findItem(project, item))
      .filter((event) => event.annotator === annotator && !event.adjudicates)
      .map((event) => (blind ? { ...event, predicted: null, score: null } : event))
    appendEvents(file, { item, events })
  }
}

/** The file starts empty and is given only what is named here, so nothing else can be left in it. */
export const writeAssignmentFile = (project: Project, path: string, assignment: Assignment) =>
  withTemporaryFolder((folder) =>
    withProject(
      join(folder, 'assignment.mekiki'),
      { catalog: project.catalog, create: true, id: project.id },
      (file) => {
        const { list, annotator, blind, items } = assignment
        file.transaction(() => {
          file.setSetting('assignee', annotator)
          file.setSetting('blind', blind)
          addGuidelines(file, allGuidelines(project).slice(0, 1))
          const locked = carryTestSamples(project, file, items)
          const shown = items.map(({ card, ...item }) => ({
            ...item,
            card: blind || locked.has(refKey(item)) ? { ...card, prediction: null, hint: null } : card,
          }))
          addList(file, list, shown)
          carryOwnAnswers(project, file, assignment)
        })
        saveCopy(file, path)
      },
    ),
  )
