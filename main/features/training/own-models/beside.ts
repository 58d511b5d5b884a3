// A model's outputs in the instances' own file, or beside instances that are in no project.
import type { Instance } from '../../../engine/classify/instance'
import { UserError } from '../../../engine/user-error'
import { guessColumns, namesAny, type OutputColumns } from '../../../formats/instances/output-columns'
import type { InstanceRow } from '../../../formats/instances/read-instances'
import {
  type OutputFile,
  type OutputOptions,
  outputsInTable,
  readOutputs,
  SAMPLE_ROWS,
} from '../../../formats/instances/read-outputs'
import { listSome } from '../../../formats/table/columns'
import type { ReadRecord } from '../../../formats/table/records'
import type { Table } from '../../../formats/table/table'
import { checkedOutputs, combined, type OutputMeaning } from './check'
import { outputColumnsOf } from './fields'
import { matchRows } from './match'

export const labelsIn = (instances: readonly InstanceRow[]) => [
  ...new Set(instances.flatMap(({ label }) => label ?? [])),
]

type InstanceRecords = readonly ReadRecord<InstanceRow>[]

export const seemsToHoldModel = (table: Table, records: InstanceRecords) =>
  namesAny(
    guessColumns(
      { ...table, rows: table.rows.slice(0, SAMPLE_ROWS) },
      labelsIn(records.map(({ value }) => value)),
    ),
  )

/** An output for each of a table's instances, if any column is named as a model's. */
export function outputsBeside(
  table: Table,
  records: InstanceRecords,
  choices: OutputColumns & OutputMeaning,
) {
  const columns = outputColumnsOf(choices)
  if (!namesAny(columns)) return undefined
  const lines = new Set(records.map(({ line }) => line))
  const instances = records.map(({ value }) => ({ id: '', ...value }))
  const rows = table.rows.filter(({ line }) => lines.has(line))
  const outputs = outputsInTable({ ...table, rows }, { columns }, labelsIn(instances))
  return checkedOutputs({ outputs, instances, matchedBy: 'id', isWhole: true }, labelsIn(instances), choices)
}

/** The instances, with what a file says of them added to their outputs. `sides` are a source and any target. */
export function withOutputsOf(
  file: OutputFile,
  sides: readonly (readonly Instance[])[],
  meaning: OutputMeaning,
) {
  const all = sides.flat()
  const named = [
    ...sides.map((instances, at) => ({ name: at === 0 ? 'source' : 'target', instances })),
    { name: 'all', instances: all },
  ]
  const sets = named.flatMap((set) => [
    set,
    { ...set, instances: set.instances.filter(({ label }) => label !== undefined) },
  ])
  const matched = matchRows(
    file,
    sets.filter(({ instances }) => instances.length > 0),
  )
  if (!matched.isWhole) {
    const found = new Set(matched.instances)
    const lacking = all.filter((instance) => !found.has(instance)).map(({ id }) => id)
    throw new UserError(
      `it has nothing for ${lacking.length} of the ${all.length} instances: ${listSome(lacking)}`,
      `事例 ${all.length} 件のうち ${lacking.length} 件の値がありません: ${listSome(lacking)}`,
    ).at(file.file)
  }
  const checked = checkedOutputs(matched, labelsIn(all), meaning)
  const outputs = new Map(matched.instances.map((instance, at) => [instance, checked[at]!]))
  return sides.map((side) =>
    side.map((each) =>
      outputs.has(each) ? { ...each, output: combined(each.output, outputs.get(each)!) } : each,
    ),
  )
}

/** Embeddings that came from several files must be comparable. */
export function checkDimensions(instances: readonly Instance[]): void {
  const sizes = [...new Set(instances.flatMap(({ output }) => output?.embedding?.length ?? []))]
  if (sizes.length > 1)
    throw new UserError(
      `the embeddings are of different sizes: ${sizes.join(', ')}`,
      `埋め込みの次元がそろっていません: ${sizes.join(', ')}`,
    )
}

/** The sides with what each of the files says of them. */
export async function withModelFiles(
  sides: Instance[][],
  paths: readonly string[],
  options: OutputOptions & OutputMeaning,
): Promise<Instance[][]> {
  for (const path of paths)
    sides = withOutputsOf(await readOutputs(path, options, labelsIn(sides.flat())), sides, options)
  checkDimensions(sides.flat())
  return sides
}
