import { getOrCreate } from '../collections'
import { parseNumber } from '../parse-number'
import { labelKey } from '../text/folding'
import { type Localized, UserError } from '../user-error'
import { wordRows } from './attributes'
import {
  type Column,
  type ColumnTable,
  forEachNumberRow,
  type Labels,
  mapListed,
  tidyValue,
  UNLABELLED,
  valueAt,
} from './column'
import { classSizes } from './counts'
import type { RatioModel } from './model'

const CLASSES_NAMED = 8

/** The classes of a label column with their sizes, largest first. 1 and 001 are two classes. */
export function classesOf(column: Column): { value: string; count: number }[] {
  const counts = new Int32Array(column.values.length)
  const classes = new Map<string, { value: string; count: number }>()
  const add = (value: string, count: number) =>
    (getOrCreate(classes, classKey(value), () => ({ value, count: 0 })).count += count)
  for (let row = 0; row < column.codes.length; row++) {
    if (column.codes[row]! < 0) add(valueAt(column, row), 1)
    else counts[column.codes[row]!]!++
  }
  counts.forEach((count, code) => count > 0 && add(tidyValue(column.values[code]!), count))
  return [...classes.values()].filter(({ value }) => classKey(value) !== '').sort((a, b) => b.count - a.count)
}

const classKey = (value: string) => labelKey(tidyValue(value))

/** The same for classes that may be meant as one: >50K, >50k and >50K. with a full stop; 1 and 001. */
const looseClassKey = (value: string) =>
  parseNumber(value) ??
  tidyValue(value)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s|[.。]$/g, '')

/** The class that a user means. Case and the spelling of a number are forgiven where only one class fits. */
export function findClass(column: Column, typed: string): string {
  const classes = classesOf(column).map(({ value }) => value)
  const same = classes.find((value) => classKey(value) === classKey(typed))
  if (same !== undefined) return same.replace(/^(-?\d+)\.0+$/, '$1')
  const near = classes.filter((value) => looseClassKey(value) === looseClassKey(typed))
  if (near.length === 1) return near[0]!
  const named = classes
    .slice(0, CLASSES_NAMED)
    .map((value) => JSON.stringify(value.slice(0, 40)))
    .join(', ')
  const more = classes.length > CLASSES_NAMED ? ', …' : ''
  throw new UserError(
    `no row has "${typed}" in the column "${column.name}"${named && `; it has ${named}${more}`}`,
    `列「${column.name}」が「${typed}」の行はありません${named && `。ある値: ${named}${more}`}`,
  )
}

/** The column's spellings of nearly the class, and whether one stands in for the class, which no row has. */
function nearClasses({ values }: Column, positive: string) {
  const loose = looseClassKey(positive)
  const alike = values.filter((value) => looseClassKey(value) === loose)
  const near = alike.filter((value) => classKey(value) !== classKey(positive))
  return { near, standsIn: near.length === alike.length && new Set(near.map(classKey)).size === 1 }
}

export function labelsOf(column: Column, positive: string): Labels {
  const { near, standsIn } = nearClasses(column, positive)
  const wanted = classKey(standsIn ? near[0]! : positive)
  const labelOf = (value: string) =>
    classKey(value) === '' ? UNLABELLED : Number(classKey(value) === wanted)
  const labels = new Int8Array(column.codes.length)
  mapListed(labels, column, labelOf)
  forEachNumberRow(column, (row) => (labels[row] = labelOf(valueAt(column, row))))
  return labels
}

export function checkBothClasses(labels: Labels, positive: string, fewest: number): void {
  const sizes = classSizes(labels)
  if (sizes.positive >= fewest && sizes.negative >= fewest) return
  throw new UserError(
    `this needs at least ${fewest} labelled ${fewest === 1 ? 'row' : 'rows'} both in the class "${positive}" and outside it; there are ${sizes.positive} and ${sizes.negative}`,
    `クラス「${positive}」の行とそれ以外の行が、それぞれ ${fewest} 行以上必要です（いまは ${sizes.positive} 行と ${sizes.negative} 行）`,
  )
}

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
