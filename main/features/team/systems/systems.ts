// Systems' answers, and their scores against a gold version.
import { basename, parse, resolve } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { questionColumn } from '../../../core/answers/table'
import { findGold, type GoldVersion } from '../../../core/gold'
import { homeFolder } from '../../../core/preferences'
import { cached, type Project, revisionOf } from '../../../core/project'
import { kindNamed, kindsOf } from '../../../core/review/kinds'
import { itemsListedFor } from '../../../core/review/lists'
import { measuresOf, type Question, scaleOf } from '../../../core/review/question'
import { declaredAs, type KindChoice } from '../../../core/review/scope'
import { addRun, listRuns, retireRun } from '../../../core/runs'
import { getOrCreate } from '../../../engine/collections'
import { type Answer, categoryOf, type ChainEvent } from '../../../engine/log/derive'
import { compareSystems, scoreSystem, type SystemAnswers } from '../../../engine/metrics/systems'
import { UserError } from '../../../engine/user-error'
import { isResampledByGroup } from '../agreement'
import { comparedPart } from '../levels'

const RUN_KIND = 'system'
/** Mekiki's own predictions, each as it stood before anyone answered the item. */
export const ENGINE = 'mekiki'

interface SystemSettings {
  name: string
  kind: string
  /** Its file's folder and name, by which the file is known when it comes again. */
  origin?: string
}

/** Oldest first. */
const savedSystems = (project: Project, kind: string) =>
  listRuns<SystemSettings, [string, string][]>(project, RUN_KIND)
    .filter(({ settings }) => settings.kind === kind)
    .map(({ id, settings, result }) => ({ id, ...settings, answers: new Map(result) }))
    .reverse()

function systemNamed<System extends { name: string }>(systems: readonly System[], name: string): System {
  const system = systems.find((each) => each.name === name)
  if (system) return system
  const names = systems.map((each) => each.name).join(', ')
  throw new UserError(
    `no system is called ${name} (${names})`,
    `${name} というシステムはありません (${names})`,
  )
}

const isFree = (others: readonly { name: string }[], name: string) =>
  name !== '' && name !== ENGINE && !others.some((each) => each.name === name)

function setName(project: Project, kind: string, run: number, name: string) {
  const others = savedSystems(project, kind).filter(({ id }) => id !== run)
  if (!isFree(others, name)) {
    throw new UserError(
      `the name "${name}" is empty or taken; choose another, or remove that system`,
      `「${name}」は空欄か、すでに使われています。別の名前を付けてください`,
    )
  }
  project.run("UPDATE runs SET settings = json_set(settings, '$.name', ?) WHERE id = ?", name, run)
  return { system: name }
}

export const renameSystem = (project: Project, kind: string, name: string, to: string) =>
  project.transaction(() => setName(project, kind, systemNamed(savedSystems(project, kind), name).id, to))

export function removeSystem(project: Project, kind: string, name: string) {
  retireRun(project, systemNamed(savedSystems(project, kind), name).id)
  return { removed: name }
}

/** Returns its name: by default the file's or, where that is taken, the folder's too. The same output again is kept once. */
export async function saveSystem(
  project: Project,
  { kind, file, name, replace }: { kind: string; file: string; name?: string; replace?: boolean },
  answers: SystemAnswers,
): Promise<string> {
  const { dir, name: stem } = parse(resolve(file))
  // A dropped file has lost its own folder.
  const origin = dir.startsWith(homeFolder('dropped')) ? stem : `${basename(dir)}/${stem}`
  let chosen = name ?? stem
  // Decided as it is published, since two windows may add a system at once.
  function settleName(run: number): void {
    const others = savedSystems(project, kind).filter(({ id }) => id !== run)
    const twin = others
      .filter((each) => (name === undefined && each.origin ? each.origin === origin : each.name === chosen))
      .find((each) => (replace && each.name === name) || isDeepStrictEqual(each.answers, answers))
    if (twin) retireRun(project, twin.id)
    else
      for (let tries = 1; name === undefined && !isFree(others, chosen); tries++)
        chosen = tries === 1 ? origin : `${origin} (${tries})`
    chosen = setName(project, kind, run, twin?.name ?? chosen).system
  }
  await addRun(project, { kind: RUN_KIND, settings: { name: stem, kind, origin } }, (run) => ({
    result: [...answers],
    onPublish: () => settleName(run),
  }))
  return chosen
}

/** The units that no model of the project learns from. */
const heldOutUnits = (project: Project) =>
  new Set(
    kindsOf(project).flatMap(({ name, unitOf }) =>
      itemsListedFor(project, 'test', name).map(({ key }) => unitOf(key)),
    ),
  )

/** A typed correction is scored by whether there is one. */
export const scoredPart = (question: Question, answer: Pick<ChainEvent, 'verdict' | 'value'>) =>
  question.type === 'text' ? comparedPart(question, answer) : categoryOf(answer)

/** An error in points means nothing for numbers that are not on the scale, such as chrF. */
function withFittingScores(
  question: Question,
  answers: SystemAnswers,
  scored: ReturnType<typeof scoreSystem>,
) {
  const scale = scaleOf(question)
  const isOff =
    scale &&
    [...answers.values()]
      .map(Number)
      .some((value) => value < scale.min - scale.step / 2 || value > scale.max + scale.step / 2)
  const scores = scored.scores.map((score) =>
    isOff && score.measure === 'mae' ? { ...score, value: null, interval: null } : score,
  )
  return { ...scored, scores }
}

/** A gold version's labels, and the engine's predictions on them. */
function readGold(project: Project, gold: GoldVersion) {
  const rows = project.all<Answer & { key: string; group: string; predicted: string | null }>(
    `SELECT i.key, i.grp AS "group", i.predicted, g.verdict, g.value FROM gold_labels g CROSS JOIN items i ON i.id = g.item
     WHERE g.gold = ? AND +g.verdict NOTNULL`,
    gold.id,
  )
  const kind = kindNamed(project, gold.kind)
  const [isByGroup, heldOut] = [isResampledByGroup(kind, rows), heldOutUnits(project)]
  const predictions = new Map<string, string>()
  for (const { key, predicted } of rows) if (predicted !== null) predictions.set(key, predicted)
  return {
    items: rows.map((row) => ({
      key: row.key,
      unit: isByGroup ? row.group : kind.unitOf(row.key),
      category: scoredPart(kind.question, row),
    })),
    predictions,
    // No model learns from the answers to a declared question.
    learned: declaredAs(project, gold.kind)
      ? 0
      : rows.filter(({ key }) => !heldOut.has(kind.unitOf(key))).length,
  }
}

/** The labels never change, but a merge may bring predictions. */
const goldsRead = cached(() => new Map<string, ReturnType<typeof readGold>>(), revisionOf)

/** A gold version, ready to score systems against. */
export function scorerFor(project: Project, goldName?: string, seed = 0, choice?: KindChoice) {
  const gold = findGold(project, goldName, choice)
  const { question } = kindNamed(project, gold.kind)
  const measures = measuresOf(question)
  const { items, predictions, learned } = getOrCreate(goldsRead(project), gold.id, () =>
    readGold(project, gold),
  )
  const engine = predictions.size > 0 ? [{ name: ENGINE, answers: predictions }] : []
  const systems = [...engine, ...savedSystems(project, gold.kind)]
  const answersOf = (name: string) => systemNamed(systems, name).answers
  // The engine's predictions date from before the answers. Any other output may come from a model that has seen them.
  const learnedBy = (...names: string[]) => (names.every((name) => name === ENGINE) ? 0 : learned)
  return {
    gold,
    names: systems.map(({ name }) => name),
    measures,
    score: (system: string) => ({
      gold: gold.name,
      ...questionColumn(project, gold.kind),
      system,
      items: items.length,
      learnedFrom: learnedBy(system),
      ...withFittingScores(
        question,
        answersOf(system),
        scoreSystem(items, answersOf(system), measures, seed),
      ),
    }),
    compare: (first: string, second: string) =>
      compareSystems(items, [answersOf(first), answersOf(second)], measures, seed).map((test) => ({
        gold: gold.name,
        ...questionColumn(project, gold.kind),
        first,
        second,
        learnedFrom: learnedBy(first, second),
        ...test,
      })),
  }
}

export type Scorer = ReturnType<typeof scorerFor>
