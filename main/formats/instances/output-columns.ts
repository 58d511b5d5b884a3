// Which columns of a table hold what a model says.
import { groupBy } from '../../engine/collections'
import { parseNumber } from '../../engine/parse-number'
import { UserError } from '../../engine/user-error'
import { columnNamed, findColumn, foldName, listSome } from '../table/columns'
import { cellText, isBlank, type Table } from '../table/table'

/** A `…Prefix` names a column for each class or dimension, and a `…Column` one that holds them all as a list. */
export interface OutputColumns {
  probabilityPrefix?: string
  probabilityColumn?: string
  embeddingPrefix?: string
  embeddingColumn?: string
  predictionColumn?: string
  scoreColumn?: string
}

type Sample = Pick<Table, 'file' | 'columns' | 'rows'>

const USUAL_NAMES = {
  probabilityColumn: /^(oof|pred(icted)?)?[_ ]?(prob|proba|probs|probability|probabilities|logits|確率)$/,
  embeddingColumn: /^(emb|embeddings?|vectors?|埋め込み)$/,
  predictionColumn: /^((y[_ ]?)?preds?|predictions?|predicted([_ ]label)?|pred[_ ]label|予測)$/,
}

/** Fewer numbers a row are taken for an embedding only if someone says so. */
export const FEWEST_DIMENSIONS = 8

const PROBABILITY_PREFIX = /^(p|oof)[_.: -]?$|prob|logit|確率/
const EMBEDDING_PREFIX = /emb|vec|dim|feat/

/** The columns that begin with a prefix, each with the rest of its name. */
export function columnsWithPrefix(columns: readonly string[], prefix: string) {
  const start = (name: string) => name.slice(0, prefix.length).normalize('NFKC').toLowerCase()
  return columns.flatMap((name, column) =>
    name.length > prefix.length && start(name) === start(prefix)
      ? { column, rest: name.slice(prefix.length).trim() }
      : [],
  )
}

export const holdsNumbers = ({ rows }: Sample, column: number) => {
  const cell = rows.find(({ cells }) => !isBlank(cells[column]))?.cells[column]
  return parseNumber(cellText(cell)) !== undefined
}

/** The prefixes of columns of numbers that are named for the classes, and of those that are numbered. */
export function prefixesIn(table: Sample, classes: readonly string[]) {
  const names = table.columns.filter((_, column) => holdsNumbers(table, column))
  const numbered = groupBy(
    names.filter((name) => /\d$/.test(name)),
    (name) => name.replace(/\d+$/, ''),
  )
  const named = groupBy(
    names.flatMap((name) =>
      classes
        .filter((label) => foldName(name).endsWith(foldName(label)))
        .map((label) => name.slice(0, -label.length)),
    ),
    (prefix) => prefix,
  )
  const isProbable = (prefix: string) => PROBABILITY_PREFIX.test(foldName(prefix))
  const embedding = [...numbered]
    .filter(([prefix, { length }]) => {
      const isLong = length > classes.length && length >= FEWEST_DIMENSIONS
      return length > 1 && !isProbable(prefix) && (isLong || EMBEDDING_PREFIX.test(foldName(prefix)))
    })
    .map(([prefix]) => prefix)
  const probability = [...named, ...[...numbered].filter(([prefix]) => isProbable(prefix))]
    .filter(([prefix, { length }]) => length > 1 && (length >= classes.length || isProbable(prefix)))
    .map(([prefix]) => prefix)
  return { probability: [...new Set(probability)].filter((prefix) => !embedding.includes(prefix)), embedding }
}

/** By their names. A score is never guessed, since nothing tells which end of it is the doubtful one. */
export function guessColumns(table: Sample, classes: readonly string[]): OutputColumns {
  const prefixes = prefixesIn(table, classes)
  const named = (field: keyof typeof USUAL_NAMES) =>
    table.columns.find((name) => USUAL_NAMES[field].test(foldName(name)))
  const [[probabilityPrefix], [embeddingPrefix]] = [prefixes.probability, prefixes.embedding]
  const predictionColumn = named('predictionColumn')
  const list = named('probabilityColumn')
  // One number beside a prediction is that prediction's probability, and not that of any one class.
  const isConfidence = list && predictionColumn && holdsNumbers(table, columnNamed(table.columns, list))
  return {
    ...(probabilityPrefix === undefined
      ? { probabilityColumn: isConfidence ? undefined : list }
      : { probabilityPrefix }),
    ...(embeddingPrefix === undefined ? { embeddingColumn: named('embeddingColumn') } : { embeddingPrefix }),
    predictionColumn,
  }
}

export const namesAny = (columns: OutputColumns) => Object.values(columns).some((name) => name !== undefined)

/** The columns that were chosen or, if none was, those that their names leave in no doubt. */
export function settleColumns(
  table: Sample,
  chosen: OutputColumns,
  classes: readonly string[],
): OutputColumns {
  if (namesAny(chosen)) return chosen
  const { probability } = prefixesIn(table, classes)
  if (probability.length > 1)
    throw new UserError(
      `the probabilities may be under any of the prefixes ${listSome(probability)}; choose one with --probability-prefix`,
      `確率の列の接頭辞が複数あります（${listSome(probability)}）。1 つ選んでください`,
    ).at(table.file)
  const guessed = guessColumns(table, classes)
  if (namesAny(guessed)) return guessed
  throw new UserError(
    `no column is named as probabilities, embeddings or predictions are; choose among ${listSome(table.columns)} with --probability-prefix, --embedding-column, --prediction-column or --score-column`,
    `確率・埋め込み・予測らしい名前の列がありません。${listSome(table.columns)} から列を選んでください`,
  ).at(table.file)
}

/** The column of a field, which `usual` names unless `chosen` does; −1 for none. */
export function columnOfField(table: Sample, chosen: string | null | undefined, usual?: string): number {
  if (chosen === undefined) return usual === undefined ? -1 : columnNamed(table.columns, usual)
  return chosen === null ? -1 : findColumn(table, chosen)
}
