// The part of the step to format 3 that SQL cannot do. It names what those formats stored, and never changes.

import { comparableText } from '../engine/classify/content-keys'
import { groupBy } from '../engine/collections'
import { damaged } from './format'
import type { FrozenItem, GoldVersion } from './gold'
import type { Guideline } from './guidelines'
import { appendEvents, eventsOf, type PackedEvent } from './log/events'
import { findItem, type Item, kindRevision, type Prediction } from './log/items'
import { applyChange, type StagedChange } from './log/staged'
import type { Project } from './project'
import { itemsListedFor, type ListPlan } from './review/lists'
import { listRuns, retireRun } from './runs'

type OldStep =
  | ['events', Item, PackedEvent[]]
  | ['fillPrediction', Item, Prediction]
  | ['addList', ListPlan, Item[]]
  | ['addGuidelines', Guideline[]]
  | ['addGold', GoldVersion, FrozenItem[]]

function changeOf(step: OldStep): StagedChange {
  if (step[0] === 'events') return { type: 'events', item: step[1], events: step[2] }
  if (step[0] === 'fillPrediction') return { type: 'prediction', item: step[1], prediction: step[2] }
  if (step[0] === 'addList') return { type: 'list', plan: step[1], items: step[2] }
  if (step[0] === 'addGuidelines') return { type: 'guidelines', versions: step[1] }
  if (step[0] === 'addGold') return { type: 'gold', gold: { ...step[1], guidelines: '[]' }, labels: step[2] }
  throw damaged()
}

function finishOldSteps(project: Project): void {
  for (const { id } of listRuns(project, 'intake').reverse()) {
    for (const { part } of project.all<{ part: number }>(
      'SELECT part FROM blobs WHERE run = ? ORDER BY part',
      id,
    )) {
      const bytes = project.value<Buffer>(
        "SELECT bytes FROM blobs WHERE run = ? AND name = 'steps' AND part = ?",
        id,
        part,
      )!
      for (const step of JSON.parse(bytes.toString()) as OldStep[]) applyChange(project, changeOf(step))
    }
    retireRun(project, id)
  }
}

/** How the data version of a run on instances ends. */
const trainingRevisions = (project: Project) =>
  `] ${Math.max(kindRevision(project, 'instance'), kindRevision(project, 'correction'))} ${kindRevision(project, 'label')}`

/**
 * A corrected label used to be only the value of a decision. Each event that gave or replaced one gets a twin of the
 * kind `correction`. Its id follows from the first one's, so copies that are upgraded apart still merge.
 */
function separateCorrections(project: Project): void {
  const twinOf = (id: string) => `${id}~`
  const relabelled = project.all<Item>(
    `SELECT kind, key, grp AS "group" FROM items i
     WHERE kind = 'instance' AND EXISTS (SELECT 1 FROM events WHERE item = i.id AND verdict = 'relabel')`,
  )
  const before = trainingRevisions(project)
  for (const item of relabelled) {
    const events = eventsOf(project, findItem(project, item))
    const relabels = new Set(events.filter(({ verdict }) => verdict === 'relabel').map(({ id }) => id))
    const twins = events
      .filter(({ id, supersedes }) => relabels.has(id) || supersedes.some((earlier) => relabels.has(earlier)))
      .map((event) => ({
        ...event,
        ...(relabels.has(event.id) ? { verdict: 'label' } : { verdict: null, value: null }),
        id: twinOf(event.id),
        supersedes: event.supersedes.map(twinOf),
        undoes: event.undoes && twinOf(event.undoes),
        // With a queue, its new place in the log would make its action the one to undo next.
        queue: null,
        comment: null,
        context: null,
        predicted: null,
        score: null,
        elapsedMs: null,
      }))
    appendEvents(project, { item: { ...item, kind: 'correction' }, events: twins })
  }
  // Nothing has changed in substance, so results that were up to date stay so.
  project.run(
    "UPDATE runs SET data_version = replace(data_version, @before, @after) WHERE kind LIKE 'instance-%' AND data_version LIKE '%' || @before",
    { before, after: trainingRevisions(project) },
  )
}

/** Copies of a test text used to be learned from and queued. Scores that rest on that are stale. */
function setTestCopiesAside(project: Project): void {
  const locked = new Set(itemsListedFor(project, 'test', 'label').map(({ key }) => key))
  if (locked.size === 0) return
  const instances = project.all<{ key: string; word: string; text: string; start: number; end: number }>(
    'SELECT key, word, text, span_start AS start, span_end AS "end" FROM instances WHERE NOT repeats',
  )
  for (const same of groupBy(instances, (each) => `${each.word}\0${comparableText(each)}`).values()) {
    if (same.length < 2 || !same.some(({ key }) => locked.has(key))) continue
    for (const { key } of same)
      project.run('DELETE FROM instance_findings WHERE run IN (SELECT id FROM runs) AND key = ?', key)
    project.run(
      "UPDATE runs SET data_version = '' WHERE kind IN ('instance-evaluation', 'instance-comparison')",
    )
  }
}

export function upgradeToFormat3(project: Project): void {
  finishOldSteps(project)
  separateCorrections(project)
  setTestCopiesAside(project)
}
