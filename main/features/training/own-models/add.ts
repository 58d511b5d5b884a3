import type { Project } from '../../../core/project'
import { type ModelOutput, OUTPUT_KINDS } from '../../../engine/classify/model-output'
import { groupBy } from '../../../engine/collections'
import { UserError } from '../../../engine/user-error'
import type { OutputFile } from '../../../formats/instances/read-outputs'
import { listSome } from '../../../formats/table/columns'
import { allInstances, instanceFiles, rowsOfFile } from '../data/instances'
import { allLabels } from '../kinds'
import { isForTraining, type PlacedInstance, placedInstances, statesIn } from '../state'
import { checkedOutputs, combined, type OutputMeaning } from './check'
import { describeModel } from './describe'
import { type Identified, matchRows, type RowSet } from './match'
import { chooseModel, chosenModel, findModel, type ModelSettings, outputsOf, saveModel } from './store'

type Candidate = Identified & { placed: PlacedInstance }

/** What a model may have been run on. A file, a domain and the whole each count with and without their unlabelled rows. */
export function rowSets(project: Project): RowSet<Candidate>[] {
  const stateOf = statesIn(project)
  const all = placedInstances(project).map((placed): Candidate => {
    const { id, text, word, domain } = placed
    return { id, text, word, domain, label: stateOf(placed).label ?? undefined, placed }
  })
  const byKey = new Map(all.map((each) => [each.placed.key, each]))
  const where = (test: (placed: PlacedInstance) => boolean) => all.filter(({ placed }) => test(placed))
  const wholes: RowSet<Candidate>[] = [
    ...instanceFiles(project).map(({ id, settings }) => ({
      name: settings.name,
      skipped: settings.skipped,
      instances: rowsOfFile(project, id).map(({ key }) => byKey.get(key)!),
    })),
    ...Array.from(
      groupBy(all, ({ domain }) => domain!),
      ([name, instances]) => ({ name, instances }),
    ),
    { name: 'all', instances: all },
  ]
  return [
    ...wholes.flatMap(({ name, instances, skipped }) => [
      { name, instances, skipped },
      { name, instances: instances.filter(({ placed }) => placed.given !== null) },
    ]),
    { name: 'source', instances: where(({ role }) => role === 'source') },
    { name: 'target', instances: where(({ side }) => side === 'target') },
    { name: 'test', instances: where(({ role }) => role === 'test') },
    { name: 'training', instances: where((placed) => isForTraining(placed, stateOf(placed))) },
  ].filter(({ name, instances }) => name !== '' && instances.length > 0)
}

function setsNamed(project: Project, name: string | undefined): RowSet<Candidate>[] {
  if (allInstances(project).length === 0)
    throw new UserError('add the instances before their model', 'モデルより先に事例を追加してください')
  const all = rowSets(project)
  const sets = all.filter((set) => name === undefined || set.name === name)
  if (sets.length > 0) return sets
  const names = listSome([...new Set(all.map((set) => set.name))])
  throw new UserError(
    `no file or domain is called "${name}"; choose among ${names}`,
    `「${name}」はありません。${names} から選んでください`,
  )
}

/** A file that stops short of some instances like those it has was probably cut, or made from other data. */
function checkCoverage(project: Project, file: string, covered: ReadonlySet<string>): void {
  const used = placedInstances(project).filter(({ role }) => role !== 'copy')
  for (const alike of groupBy(
    used,
    ({ domain, role, given }) => `${role} ${given === null} ${domain}`,
  ).values()) {
    const lacking = alike.filter(({ key }) => !covered.has(key)).map(({ id }) => id)
    if (lacking.length > 0 && lacking.length < alike.length)
      throw new UserError(
        `it has nothing for ${lacking.length} of the ${alike.length} instances that it is of: ${listSome(lacking)}; if that is meant, use --partial`,
        `対象の事例 ${alike.length} 件のうち ${lacking.length} 件の値がありません: ${listSome(lacking)}。意図したものであれば、一部だけの追加を指定してください`,
      ).at(file)
  }
}

export interface ModelFile {
  name: string
  origin: ModelSettings['files'][number]
  /** By the key of each instance. */
  outputs: Map<string, ModelOutput>
}

/** Adds a file to the model of its name, or makes that model. The first that can guide an analysis is chosen. */
export async function addToModel(project: Project, { name, origin, outputs: added }: ModelFile) {
  const earlier = findModel(project, name)
  const outputs = new Map(earlier && outputsOf(project, earlier))
  for (const [key, output] of added)
    if (OUTPUT_KINDS.some((kind) => output[kind] !== undefined))
      outputs.set(key, combined(outputs.get(key), output))
  if (outputs.size === 0)
    throw new UserError("the model's columns are all blank", 'モデルの列がすべて空欄です').at(origin.name)
  const others = earlier?.settings.files.filter(
    (file) => file.name !== origin.name || file.path !== origin.path,
  )
  const model = describeModel(
    project,
    await saveModel(project, { name, files: [...(others ?? []), origin] }, outputs),
  )
  if (!chosenModel(project) && model.canGuide && !model.looksInSample) chooseModel(project, name)
  return { ...model, isChosen: chosenModel(project)?.settings.name === name }
}

/** Finds the instances that a file's rows are of, and checks the rows against them. */
export function outputsByKey(
  project: Project,
  file: OutputFile,
  choices: OutputMeaning & { name: string; of?: string; partial?: boolean },
) {
  const matched = matchRows(file, setsNamed(project, choices.of))
  const { instances, matchedBy, isWhole } = matched
  // A model's later files have their classes in the order of its first, unless they name them.
  const known = findModel(project, choices.name)?.result.labels
  const canCheck = instances.some(({ label }) => label !== undefined)
  const labels = choices.labels ?? (known?.length && !canCheck ? known : undefined)
  const outputs = checkedOutputs(matched, allLabels(project), { ...choices, labels })
  const keys = instances.map(({ placed }) => placed.key)
  for (const kind of choices.partial ? [] : OUTPUT_KINDS) {
    const covered = new Set(keys.filter((_, at) => outputs[at]![kind] !== undefined))
    if (!isWhole || covered.size < keys.length) checkCoverage(project, file.file, covered)
  }
  return { matchedBy, outputs: new Map(keys.map((key, at) => [key, outputs[at]!])) }
}
