// Systems' answers, and their scores against a gold version.
import { categoryOf } from '../../engine/log/derive'
import { compareSystems, measuresFor, scoreSystem, type SystemAnswers } from '../../engine/team/scoring'
import { UserError } from '../../engine/user-error'
import type { Project } from '../project'
import { kindNamed } from '../review/kinds'
import { addRun, listRuns, retireRun } from '../runs'
import { findGold, goldLabels, type GoldVersion } from './gold'
import { withUnits } from './units'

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

function systemsFor(project: Project, gold: GoldVersion): System[] {
  const predictions = project.all<{ key: string; predicted: string }>(
    'SELECT key, predicted FROM gold_labels g JOIN items i ON i.id = g.item WHERE gold = ? AND predicted NOTNULL',
    gold.id,
  )
  const engine = { name: ENGINE, answers: new Map(predictions.map(({ key, predicted }) => [key, predicted])) }
  const saved = savedSystems(project, gold.kind).map((run) => ({
    name: run.settings.name,
    answers: new Map(run.result),
  }))
  return [...(predictions.length > 0 ? [engine] : []), ...saved.reverse()]
}

/** A gold version, ready to score systems against. */
export function scorerFor(project: Project, goldName?: string, seed = 0) {
  const gold = findGold(project, goldName)
  const measures = measuresFor(kindNamed(gold.kind).verdicts)
  const labels = goldLabels(project, gold.id).map((label) => ({ ...label, category: categoryOf(label) }))
  const items = withUnits(gold.kind, labels)
  const systems = systemsFor(project, gold)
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
