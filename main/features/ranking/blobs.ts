import type { Project } from '../../core/project'
import { readBlob, writeBlob } from '../../core/runs'
import { codeType, type Column } from '../../engine/ratio/column'
import type { Ranking } from '../../engine/ratio/ranking'

/** A ranking with its rows from the highest score down. */
export type OrderedRanking = Ranking & { order: Int32Array }

type StoredColumn = Pick<Column, 'name' | 'values'> & { hasNumbers: boolean }
type Outline = Pick<Ranking, 'models' | 'evaluation' | 'unseen'> & {
  file: string
  hasHeader: boolean
  columns: StoredColumn[]
}

export const jsonBytes = (value: unknown) => Buffer.from(JSON.stringify(value))

export const readJsonBlob = <Value>(project: Project, run: number, name: string) =>
  JSON.parse(Buffer.from(readBlob(project, run, name)).toString()) as Value

export async function writeRanking(project: Project, run: number, ranking: OrderedRanking): Promise<void> {
  const { table, models, evaluation, unseen, labels, scores, modelOfRow, order } = ranking
  const columns = table.columns.map(({ name, values, numbers }) => ({
    name,
    values,
    hasNumbers: numbers !== undefined,
  }))
  const outline: Outline = {
    file: table.file,
    hasHeader: table.hasHeader,
    columns,
    models,
    evaluation,
    unseen,
  }
  const blobs = { outline: jsonBytes(outline), lines: table.lines, labels, scores, modelOfRow, order }
  for (const [name, data] of Object.entries(blobs)) await writeBlob(project, run, name, data)
  for (const [index, column] of table.columns.entries()) {
    await writeBlob(project, run, `codes ${index}`, column.codes)
    if (column.numbers) await writeBlob(project, run, `numbers ${index}`, column.numbers)
  }
}

export function readRanking(project: Project, run: number): OrderedRanking {
  const blob = (name: string) => readBlob(project, run, name)
  const { file, hasHeader, columns: stored, ...fitted } = readJsonBlob<Outline>(project, run, 'outline')
  const columns = stored.map(({ name, values, hasNumbers }, index) => ({
    name,
    values,
    codes: new (codeType(values))(blob(`codes ${index}`)),
    numbers: hasNumbers ? new Float64Array(blob(`numbers ${index}`)) : undefined,
  }))
  return {
    ...fitted,
    table: { file, hasHeader, columns, lines: new Int32Array(blob('lines')) },
    labels: new Int8Array(blob('labels')),
    scores: new Float64Array(blob('scores')),
    modelOfRow: new Uint8Array(blob('modelOfRow')),
    order: new Int32Array(blob('order')),
  }
}
