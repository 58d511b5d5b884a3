import type { Localized } from '../user-error'
import { wordRows } from './attributes'
import { type ColumnTable, type Labels, UNLABELLED } from './column'
import { labelsOf, nearClasses } from './labels'
import type { RatioModel } from './model'

/** Something about a table that was read in a way its owner may not expect. */
export interface Caution {
  file: string
  /** Of the first row concerned. */
  line: number
  cause: Localized
}

/** Rows with no class, such as a row of totals or units. */
export function unlabelledCautions({ file, lines }: ColumnTable, labels: Labels): Caution[] {
  const first = labels.indexOf(UNLABELLED)
  if (first < 0) return []
  const count = labels.filter((label) => label === UNLABELLED).length
  const cause = {
    en: `rows with no class are not learned from (${count} in all)`,
    ja: `クラスが空の行は学習に使いません（全部で ${count} 行）`,
  }
  return [{ file, line: lines[first]!, cause }]
}

/** Words in the columns that are binned as numbers. */
export function wordCautions({ file, lines, columns }: ColumnTable, { attributes }: RatioModel): Caution[] {
  const binned = new Set(attributes.filter(({ kind }) => kind === 'number').map(({ column }) => column))
  return columns
    .filter(({ name }) => binned.has(name))
    .flatMap((column) => {
      const rows = wordRows(column)
      if (rows.length === 0) return []
      const word = column.values[column.codes[rows[0]!]!]!.slice(0, 40)
      const cause = {
        en: `"${word}" in the column "${column.name}" is not a number, and counts as missing (${rows.length} in all)`,
        ja: `列「${column.name}」の「${word}」は数ではないため、欠損として扱います（全部で ${rows.length} 件）`,
      }
      return [{ file, line: lines[rows[0]!]!, cause }]
    })
}

/** Another spelling of the class of interest, or a table with labels of which none is that class. */
export function classCautions(
  { file, lines, columns }: ColumnTable,
  { label, positive }: RatioModel,
): Caution[] {
  const column = columns.find(({ name }) => name === label)
  if (!column) return []
  const { near, standsIn } = nearClasses(column, positive)
  const cautions = near.map((value) => {
    const [en, ja] = standsIn
      ? ['is counted as', 'として数えます']
      : ['is spelled otherwise than, and counted outside,', 'と表記が違うため、別のクラスとして数えます']
    const cause = {
      en: `"${value}" ${en} the class "${positive}"`,
      ja: `「${value}」はクラス「${positive}」${ja}`,
    }
    return { file, line: lines[column.codes.indexOf(column.values.indexOf(value))]!, cause }
  })
  const labels = labelsOf(column, positive)
  if (labels.includes(1) || !labels.includes(0)) return cautions
  const cause = {
    en: `no row has the class "${positive}" in the column "${label}", so nothing can be evaluated`,
    ja: `列「${label}」がクラス「${positive}」の行がないため、評価できません`,
  }
  return [...cautions, { file, line: lines[labels.indexOf(0)]!, cause }]
}
