import { getOrCreate } from '../collections'
import { parseNumber } from '../parse-number'
import { labelKey } from '../text/folding'
import { UserError } from '../user-error'
import {
  type Column,
  forEachNumberRow,
  type Labels,
  mapListed,
  tidyValue,
  UNLABELLED,
  valueAt,
} from './column'
import { classSizes } from './counts'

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
export function nearClasses({ values }: Column, positive: string) {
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
