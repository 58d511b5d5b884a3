// The library's calls that take a user's own model. All but the first two work without one too.
import { densityRatios as ratiosOf, weigh } from '../../../engine/classify/density/ratios'
import { nearestNeighbours } from '../../../engine/classify/evidence'
import { examplesOf, type Instance } from '../../../engine/classify/instance'
import { mostUsefulToLabel } from '../../../engine/classify/labelling-order'
import type { OutputKind } from '../../../engine/classify/model-output'
import type { Problem } from '../../../engine/classify/problem'
import { groupBy, range } from '../../../engine/collections'
import { UserError } from '../../../engine/user-error'
import type { OutputColumns } from '../../../formats/instances/output-columns'
import type { OutputFile } from '../../../formats/instances/read-outputs'
import { loadProblem } from '../classify/load-problem'
import { checkDimensions, withModelFiles, withOutputsOf } from './beside'
import { isInSample, type OutputMeaning } from './check'
import { outputColumnsOf } from './fields'

/** Each has an entry for every instance, in their order or in that of `ids`. */
export interface ModelArrays {
  ids?: ArrayLike<string | number>
  probabilities?: readonly ArrayLike<number>[]
  embeddings?: readonly ArrayLike<number>[]
  predictions?: ArrayLike<string | number>
  scores?: ArrayLike<number>
}

export interface ModelOptions extends OutputColumns, OutputMeaning {
  /** What a file that is a bare array holds. */
  holds?: OutputKind
  /** Null matches a file's rows by order, though they have ids. */
  idColumn?: string | null
}

function fileOfArrays({ ids, probabilities, embeddings, predictions, scores }: ModelArrays): OutputFile {
  const values = [probabilities, embeddings, predictions, scores].flatMap((each) => each?.length ?? [])
  const lengths = [...new Set([...values, ...(ids ? [ids.length] : [])])]
  if (values.length === 0 || lengths.length > 1)
    throw new UserError(
      `a model needs probabilities, embeddings, predictions or scores, all of one length; the lengths are [${lengths.join(', ')}]`,
      `モデルには、長さの等しい probabilities、embeddings、predictions、scores のいずれかが必要です。長さ: [${lengths.join(', ')}]`,
    )
  const vectorOf = (numbers?: ArrayLike<number>) => numbers && Float32Array.from(numbers)
  const rows = range(lengths[0]!).map((at) => ({
    line: at + 1,
    id: ids?.[at]?.toString(),
    probabilities: vectorOf(probabilities?.[at]),
    embedding: vectorOf(embeddings?.[at]),
    prediction: predictions?.[at]?.toString(),
    score: scores?.[at],
  }))
  return { file: 'model', rows }
}

/** The instances, each with what a model says of it. The model is a table or .npy file, or arrays. */
export async function withModel(
  instances: readonly Instance[],
  model: string | ModelArrays,
  options: ModelOptions = {},
): Promise<Instance[]> {
  const [described] =
    typeof model === 'string'
      ? await withModelFiles([[...instances]], [model], { ...options, columns: outputColumnsOf(options) })
      : withOutputsOf(fileOfArrays(model), [instances], options)
  return described!
}

/** Whether the model's probabilities seem to come from training on these very instances. */
export const looksInSample = (instances: readonly Instance[]): boolean => isInSample(instances)

/** The instances of its word that are most like one, the nearest first. */
export async function neighbours(
  instances: readonly Instance[],
  id: string,
  count = 5,
): Promise<{ id: string; similarity: number }[]> {
  const instance = instances.find((each) => each.id === id)
  if (!instance) throw new UserError(`no instance has the id "${id}"`, `id が「${id}」の事例はありません`)
  const own = instances.filter(({ word }) => word === instance.word)
  return nearestNeighbours(await loadProblem(own), own.indexOf(instance), range(own.length), count).map(
    ({ row, similarity }) => ({ id: own[row]!.id, similarity }),
  )
}

/** Each word's problem, with the rows of its source and of its target. */
async function* problemsOf(
  source: readonly Instance[],
  target: readonly Instance[],
): AsyncIterable<{ problem: Problem; sourceRows: number[]; targetRows: number[] }> {
  const all = [...source, ...target]
  checkDimensions(all)
  for (const places of groupBy(range(all.length), (at) => all[at]!.word).values()) {
    const [rows, size] = [range(places.length), places.filter((at) => at < source.length).length]
    const problem = await loadProblem(places.map((at) => all[at]!))
    yield { problem, sourceRows: rows.slice(0, size), targetRows: rows.slice(size) }
  }
}

/** How much likelier each source instance is in the target than in the source. A word's ratios have the mean 1. */
export async function densityRatios(
  source: readonly Instance[],
  target: readonly Instance[],
  options: { seed?: number } = {},
): Promise<{ id: string; ratio: number }[]> {
  const found = new Map<Instance, number>()
  for await (const { problem, sourceRows, targetRows } of problemsOf(source, target)) {
    const ratios = weigh(ratiosOf(problem, sourceRows, targetRows, options), 'mean')
    for (const row of sourceRows) found.set(problem.instances[row]!, ratios[row]!)
  }
  return source.map((instance) => ({ id: instance.id, ratio: found.get(instance)! }))
}

/** The target instances that have no label, those most worth one first. */
export async function labelNext(
  source: readonly Instance[],
  target: readonly Instance[],
): Promise<{ id: string; usefulness: number }[]> {
  const words = []
  for await (const { problem, targetRows } of problemsOf(source, target)) {
    const { instances } = problem
    const open = targetRows.filter((row) => instances[row]!.label === undefined)
    const ranked = open.length > 0 ? mostUsefulToLabel(problem, examplesOf(instances), open) : []
    words.push(ranked.map(({ row, usefulness }) => ({ id: instances[row]!.id, usefulness })))
  }
  return words.flat().sort((a, b) => b.usefulness - a.usefulness)
}
