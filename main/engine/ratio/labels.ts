import { getOrCreate } from '../collections'
import { parseNumber } from '../parse-number'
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
    (getOrCreate(classes, value, () => ({ value, count: 0 })).count += count)
  for (let row = 0; row < column.codes.length; row++) {
    if (column.codes[row]! < 0) add(valueAt(column, row), 1)
    else counts[column.codes[row]!]!++
  }
  counts.forEach((count, code) => add(tidyValue(column.values[code]!), count))
  return [...classes.values()]
    .filter(({ value, count }) => value !== '' && count > 0)
    .sort((a, b) => b.count - a.count)
}

/** A whole number is the same class with or without `.0`, which spreadsheets and pandas add at will. */
const classKey = (value: string) => tidyValue(value).replace(/^(-?\d+)\.0+$/, '$1')

/** The class that a user means. Case and the spelling of a number are forgiven where only one class fits. */
export function findClass(column: Column, typed: string): string {
  const classes = classesOf(column).map(({ value }) => value)
  if (classes.some((value) => classKey(value) === classKey(typed))) return classKey(typed)
  const loose = (value: string) => parseNumber(value) ?? tidyValue(value).normalize('NFKC').toLowerCase()
  const near = classes.filter((value) => loose(value) === loose(typed))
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

export function labelsOf(column: Column, positive: string): Labels {
  const wanted = classKey(positive)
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
