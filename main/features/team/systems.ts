// Systems' answers, and their scores against a gold version.
import { findGold, type GoldVersion } from '../../core/gold'
import { cached, type Project, revisionOf } from '../../core/project'
import { kindNamed } from '../../core/review/kinds'
import { measuresOf } from '../../core/review/question'
import { addRun, listRuns, retireRun } from '../../core/runs'
import { getOrCreate } from '../../engine/collections'
import { type Answer, categoryOf } from '../../engine/log/derive'
import { compareSystems, scoreSystem, type SystemAnswers } from '../../engine/team/scoring'
import { UserError } from '../../engine/user-error'
import { isResampledByGroup } from './agreement'

const RUN_KIND = 'system'
/** Mekiki's own predictions, each as it stood before anyone answered the item. */
export const ENGINE = 'mekiki'

interface System {
  name: string
  answers: SystemAnswers
}

const savedSystems = (project: Project, kind: string) =>
  listRuns<{ name: string; kind: string }, [string, string][]>(project, RUN_KIND).filter(
    ({ settings }) => settings.kind === kind,
  )

export function removeSystem(project: Project, kind: string, name: string, except?: number): void {
  for (const { id, settings } of savedSystems(project, kind)) {
    if (settings.name === name && id !== except) retireRun(project, id)
  }
}

/** Replaces any system of that name. */
export async function saveSystem(project: Project, kind: string, { name, answers }: System): Promise<void> {
  if (name === ENGINE || name === '') {
    throw new UserError('give the system another name', 'システムには別の名前を付けてください')
  }
  await addRun(project, { kind: RUN_KIND, settings: { name, kind } }, (id) => ({
    result: [...answers],
    onPublish: () => removeSystem(project, kind, name, id),
  }))
}

/** A gold version's labels, and the engine's predictions on them. */
function readGold(project: Project, gold: GoldVersion) {
  const rows = project.all<Answer & { key: string; group: string; predicted: string | null }>(
    `SELECT i.key, i.grp AS "group", i.predicted, g.verdict, g.value FROM gold_labels g CROSS JOIN items i ON i.id = g.item
     WHERE g.gold = ? AND +g.verdict NOTNULL`,
    gold.id,
  )
  const [{ unitOf }, isByGroup] = [
    kindNamed(project, gold.kind),
    isResampledByGroup(kindNamed(project, gold.kind), rows),
  ]
  const predictions = new Map<string, string>()
  for (const { key, predicted } of rows) if (predicted !== null) predictions.set(key, predicted)
  return {
    items: rows.map((row) => ({
      key: row.key,
      unit: isByGroup ? row.group : unitOf(row.key),
      category: categoryOf(row),
    })),
    predictions,
  }
}

/** The labels never change, but a merge may bring predictions. */
const goldsRead = cached(() => new Map<string, ReturnType<typeof readGold>>(), revisionOf)

function systemsFor(project: Project, kind: string, predictions: SystemAnswers): System[] {
  const saved = savedSystems(project, kind).map((run) => ({
    name: run.settings.name,
    answers: new Map(run.result),
  }))
  return [...(predictions.size > 0 ? [{ name: ENGINE, answers: predictions }] : []), ...saved.reverse()]
}

/** A gold version, ready to score systems against. */
export function scorerFor(project: Project, goldName?: string, seed = 0) {
  const gold = findGold(project, goldName)
  const measures = measuresOf(kindNamed(project, gold.kind).question)
  const { items, predictions } = getOrCreate(goldsRead(project), gold.id, () => readGold(project, gold))
  const systems = systemsFor(project, gold.kind, predictions)
  const names = systems.map(({ name }) => name)
  function answersOf(name: string): SystemAnswers {
    const system = systems.find((each) => each.name === name)
    if (system) return system.answers
    throw new UserError(
      `no system is called ${name} (${names.join(', ')})`,
      `${name} というシステムはありません (${names.join(', ')})`,
    )
  }
  return {
    gold,
    names,
    measures,
    score: (system: string) => ({
      gold: gold.name,
      system,
      items: items.length,
      ...scoreSystem(items, answersOf(system), measures, seed),
    }),
    compare: (first: string, second: string) =>
      compareSystems(items, [answersOf(first), answersOf(second)], measures, seed).map((test) => ({
        gold: gold.name,
        first,
        second,
        ...test,
      })),
  }
}

export type Scorer = ReturnType<typeof scorerFor>
