import { join, win32 } from 'node:path'
import { saveCopy } from '../../../core/backups'
import { addGuidelines, allGuidelines } from '../../../core/guidelines'
import { appendEvents, eventsOf } from '../../../core/log/events'
import { type Item, type ItemState, refKey } from '../../../core/log/items'
import { eventsBy } from '../../../core/log/record'
import { withProject } from '../../../core/open'
import type { Project } from '../../../core/project'
import { type Card, kindNamed, kindsOf } from '../../../core/review/kinds'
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

/** The answered items, of any kind, that are about the same candidate or instance. */
function answeredAround(project: Project, { kind, key }: Item): (Item & ItemState)[] {
  const unit = kindNamed(project, kind).unitOf(key)
  return kindsOf(project).flatMap(({ name, unitOf }) =>
    project
      .all<Item & ItemState>(
        `SELECT id, kind, key, grp AS "group", changed FROM items
         WHERE kind = @name AND key >= @unit AND key < @unit || char(10) AND +changed`,
        { name, unit },
      )
      .filter((other) => unitOf(other.key) === unit),
  )
}

/** Without their earlier answers, a new one would not replace the old but conflict with it. */
function carryOwnAnswers(project: Project, file: Project, annotator: string, item: Item & ItemState): void {
  const events = eventsBy(eventsOf(project, item), { annotator })
  appendEvents(file, {
    item,
    events: events.map((event) => ({ ...event, context: null, predicted: null, score: null })),
  })
}

function cardToCarry(project: Project, { kind, card }: Item & { card: Card }, hasHint: boolean): Card {
  const shared = kindNamed(project, kind).withoutAnswers?.(project, card) ?? card
  const json = JSON.stringify(
    hasHint ? shared : { ...shared, prediction: null, hint: null },
    (name, value: unknown) =>
      name === 'source' && typeof value === 'string' ? win32.basename(value) : value,
  )
  return JSON.parse(json) as Card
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
          addGuidelines(
            file,
            allGuidelines(project)
              .slice(0, 1)
              .map((version) => ({ ...version, author: '' })),
          )
          const locked = carryTestSamples(project, file, items)
          const shown = items.map((item) => {
            const answered = answeredAround(project, item)
            for (const each of answered) carryOwnAnswers(project, file, annotator, each)
            // A model may have learned any answer on it, even one that has been withdrawn.
            const hasHint = !blind && !locked.has(refKey(item)) && answered.length === 0
            return { ...item, card: cardToCarry(project, item, hasHint) }
          })
          addList(file, list, shown)
        })
        saveCopy(file, path)
      },
    ),
  )
