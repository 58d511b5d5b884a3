// `suspects --probability-prefix`: the file brings a model's probabilities, so nothing is learned and no text is needed.
import {
  checkProbabilities,
  looksInSample,
  suspectsFromProbabilities,
} from '../../../engine/classify/suspects/given-probabilities'
import { MAX_LABELS, tooManyLabels } from '../../../engine/classify/instance'
import { getOrCreate } from '../../../engine/collections'
import { IntList } from '../../../engine/int-list'
import { labelKey } from '../../../engine/text/folding'
import { atPlace, UserError } from '../../../engine/user-error'
import { isNearOne } from '../../../formats/instances/read-outputs'
import type { ProbabilityTable } from '../../../formats/instances/read-probabilities'
import { foldName, listSome } from '../../../formats/table/columns'
import type { SuspectTable } from './suspect-table'

type Column = ProbabilityTable['columns'][number]

/** The labelled rows of each word. */
function rowsByWord({ labels, words }: ProbabilityTable): Int32Array[] {
  const lists = words.names.map(() => new IntList())
  const blank = labels.names.indexOf('')
  for (let row = 0; row < labels.codes.length; row++)
    if (labels.codes[row] !== blank) lists[words.codes[row]!]!.push(row)
  return lists.map((list) => list.drain())
}

function columnOf({ file, columns }: ProbabilityTable, label: string, line: number): Column {
  const named = (fold: (name: string) => string) =>
    columns.find(({ rest }) => fold(labelKey(rest.normalize())) === fold(labelKey(label)))
  const column = named(String) ?? named(foldName)
  if (column) return column
  const present = listSome(columns.map(({ name }) => name))
  throw new UserError(
    `no column holds the probability of the label ${listSome([label])}; those with the prefix are ${present}`,
    `ラベル ${listSome([label])} の確率の列がありません。接頭辞の合う列: ${present}`,
  ).at(file, line)
}

/** Why a row's numbers are not the probabilities of these classes. */
function faultOf({ columns }: ProbabilityTable, own: Column[], row: number, total: number): UserError {
  const odd = own.find(({ values }) => !(values[row]! >= 0 && values[row]! <= 1))
  if (odd)
    return new UserError(
      `"${odd.name}" is not a probability from 0 to 1`,
      `「${odd.name}」が 0〜1 の確率ではありません`,
    )
  const names = listSome(own.map(({ name }) => name))
  const other = columns.find((column) => !own.includes(column) && column.values[row]! > 0)?.name
  const [en, ja] = other
    ? [
        `"${other}" is of a class that no row is labelled with`,
        `「${other}」のクラスをラベルに持つ行がありません`,
      ]
    : ['a class or a cell may be missing', 'クラスかセルが足りないかもしれません']
  return new UserError(
    `the probabilities ${names} sum to ${total.toFixed(3)}, not 1; ${en}`,
    `確率 ${names} の合計が 1 ではなく ${total.toFixed(3)} です。${ja}`,
  )
}

/** One word's rows as the engine takes them. `codes` gives each class's place among the table's labels. */
function givenBy(table: ProbabilityTable, rows: Int32Array) {
  const { file, lines, labels } = table
  const places = new Int32Array(labels.names.length).fill(-1)
  const [codes, own]: [number[], Column[]] = [[], []]
  const classes = new Int32Array(rows.length)
  for (let at = 0; at < rows.length; at++) {
    const code = labels.codes[rows[at]!]!
    if (places[code]! < 0) {
      const line = lines[rows[at]!]!
      if (own.push(columnOf(table, labels.names[code]!, line)) > MAX_LABELS)
        throw tooManyLabels(own.length).at(file, line)
      places[code] = codes.push(code) - 1
    }
    classes[at] = places[code]!
  }
  const classCount = own.length
  const probabilities = new Float64Array(rows.length * classCount)
  for (let at = 0; classCount > 1 && at < rows.length; at++) {
    const row = rows[at]!
    let total = 0
    let least = 0
    for (let k = 0; k < classCount; k++) {
      const probability = (probabilities[at * classCount + k] = own[k]!.values[row]!)
      total += probability
      if (probability < least) least = probability
    }
    if (least < 0 || !isNearOne(total, classCount)) throw faultOf(table, own, row, total).at(file, lines[row])
  }
  return { given: { probabilities, classes, classCount }, codes }
}

/** Copies of a text share a number, and a row with no text has its own. */
function keysOf({ texts }: ProbabilityTable, rows: Int32Array): number[] {
  const keys = new Map<string | number, number>()
  return texts.length === 0
    ? []
    : Array.from(rows, (row) => getOrCreate(keys, texts[row] || row, () => keys.size))
}

export function suspectsInTable(table: ProbabilityTable): SuspectTable & { isInSample: boolean } {
  const { file, ids, labels, words } = table
  const [scores, suggested] = [new Float64Array(labels.codes.length), labels.codes.slice()]
  const found: ReturnType<typeof suspectsInTable> = {
    ids,
    labels,
    scores,
    suggested,
    conflicts: new Map(),
    models: [],
    isInSample: false,
  }
  for (const [word, rows] of rowsByWord(table).entries()) {
    const { given, codes } = givenBy(table, rows)
    if (given.classCount < 2) continue
    const names = codes.map((code) => labels.names[code]!)
    atPlace(file, undefined, () => checkProbabilities(given, names))
    const judged = suspectsFromProbabilities(given, keysOf(table, rows))
    for (let at = 0; at < rows.length; at++) {
      scores[rows[at]!] = judged.scores[at]!
      suggested[rows[at]!] = codes[judged.suggested[at]!]!
    }
    for (const [at, rivals] of judged.conflicts)
      found.conflicts.set(
        rows[at]!,
        rivals.map((rival) => ids.at(rows[rival]!)),
      )
    found.models.push({ word: words.names[word]!, ...judged.reliability })
    found.isInSample ||= looksInSample(given)
  }
  return found
}
