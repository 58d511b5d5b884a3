import { getOrCreate, range, sum } from '../collections'
import { hashText, mix32, seededRandom, shuffled } from '../random'
import { UserError } from '../user-error'
import { categoryKey, type Column, type ColumnTable, isQuantity, type Labels, UNLABELLED } from './column'
import { atRows, classSizes, countLevels, labelsAt, type Variable } from './counts'
import { type EstimatorName, ESTIMATORS } from './estimator'
import { countUnseen, evaluate, type Evaluation, type UnseenCount } from './evaluation'
import { checkBothClasses, labelsOf } from './labels'
import { type ModelSettings, type RatioModel, train, variablesOf } from './model'
import { scoreRows } from './scorer'

/** A record that fills more of the table than this is a common case, and not one case copied. */
const GREATEST_SHARE = 1 / 8
/** A record that is this many times as frequent as chance would have it has been copied. */
const BEYOND_CHANCE = 100
/** Without copies, a row's record occurs about once more than chance predicts, for the row itself. */
const EXCESS_OF_COPIES = 1.5

const NUMBER = new Float64Array(1)
const NUMBER_BITS = new Int32Array(NUMBER.buffer)

function hashNumber(number: number): number {
  NUMBER[0] = number
  return mix32(NUMBER_BITS[0]!) ^ NUMBER_BITS[1]!
}

/** For each row, the first that has the same values, and how many such rows independent columns would give. */
function sameRows(columns: Column[], rowCount: number) {
  const [high, low] = [new Uint32Array(rowCount), new Uint32Array(rowCount)]
  const expected = new Float64Array(rowCount).fill(rowCount)
  for (const { values, codes, numbers } of columns) {
    const hashes = values
      .map(categoryKey)
      .map((key) => (isQuantity(key) ? hashNumber(Number(key)) : hashText(key)))
    const counts = new Int32Array(values.length)
    for (const code of codes) if (code >= 0) counts[code]!++
    for (let row = 0; row < rowCount; row++) {
      const code = codes[row]!
      const hash = code < 0 ? hashNumber(numbers![row]!) : hashes[code]!
      high[row] = mix32(high[row]! ^ hash)
      low[row] = mix32(low[row]! + hash + 1)
      expected[row]! *= (code < 0 ? 1 : counts[code]!) / rowCount
    }
  }
  const firstRows = new Map<number, number>()
  const keyOf = (row: number) => high[row]! * 2 ** 21 + (low[row]! >>> 11)
  const firsts = new Int32Array(rowCount).map((_, row) => getOrCreate(firstRows, keyOf(row), () => row))
  return { firsts, expected }
}

/**
 * For each row, the first row of which it is a copy in `columns`, or else itself. In a table of a few coarse columns
 * rows also agree by chance, and those are separate evidence. There they count as copies only if the table as a whole
 * repeats itself more than chance would, and mostly with the same label.
 */
export function originalRows(columns: Column[], labels: Labels): Int32Array {
  const { firsts, expected } = sameRows(columns, labels.length)
  const counts = new Int32Array(labels.length)
  const isMixed = new Uint8Array(labels.length)
  firsts.forEach((first, row) => {
    counts[first]!++
    if (labels[row] !== labels[first]) isMixed[first] = 1
  })
  const excess = firsts.reduce((total, first) => total + counts[first]! - expected[first]!, 0) / labels.length
  const isRepetitive =
    excess > EXCESS_OF_COPIES && sum(isMixed) < counts.filter((count) => count > 1).length / 2
  const most = GREATEST_SHARE * labels.length
  const isCopied = (first: number) =>
    counts[first]! <= most && (isRepetitive || counts[first]! > BEYOND_CHANCE * expected[first]!)
  return firsts.map((first, row) => (isCopied(first) ? first : row))
}

export type Split = { kind: 'cross-validation'; folds: number } | { kind: 'hold-out'; share: number }

/** Scores for the rows of a table, none from a model that learned from its row. */
export interface Ranking {
  table: ColumnTable
  labels: Labels
  /** NaN for the rows that a hold-out kept for training. */
  scores: Float64Array
  /** The first has learned from every training row. `modelOfRow` says which one scored each row. */
  models: RatioModel[]
  modelOfRow: Uint8Array
  evaluation: Evaluation | null
  unseen: UnseenCount[]
}

/** A table to learn from. `doubted` rows are still scored and evaluated, but teach nothing. */
export interface Training {
  table: ColumnTable
  settings: ModelSettings
  doubted?: readonly number[]
}

/** A table that lacks the class column is unlabelled. */
export function labelsIn(
  { columns, lines }: ColumnTable,
  { label, positive }: Pick<RatioModel, 'label' | 'positive'>,
): Labels {
  const column = columns.find(({ name }) => name === label)
  return column ? labelsOf(column, positive) : new Int8Array(lines.length).fill(UNLABELLED)
}

function trainWithout({ table, settings, doubted = [] }: Training, heldOut: Iterable<number>) {
  const labels = labelsIn(table, settings)
  for (const row of heldOut) labels[row] = UNLABELLED
  for (const row of doubted) labels[row] = UNLABELLED
  return train(table, labels, settings)
}

export const trainOnAll = (training: Training) => trainWithout(training, [])

const scoresByEstimator = (scoresOf: (estimator: EstimatorName) => Float64Array) =>
  Object.fromEntries(ESTIMATORS.map((name) => [name, scoresOf(name)])) as Record<EstimatorName, Float64Array>

/** Scores a table with a model that is already fitted. */
export function rankWithModel(model: RatioModel, table: ColumnTable, variables?: Variable[]): Ranking {
  variables ??= variablesOf(model.attributes, table.columns)
  const labels = labelsIn(table, model)
  const unseen = new Map<string, UnseenCount>()
  countUnseen(unseen, model, variables, labels)
  const scores = scoreRows(model.scorer, variables)
  return {
    table,
    labels,
    scores,
    models: [model],
    modelOfRow: new Uint8Array(scores.length),
    evaluation: null,
    unseen: [...unseen.values()],
  }
}

/** Scores a table other than the one learned from. With `compare`, every estimator is evaluated on its labels. */
export function rankOtherTable(
  trained: ReturnType<typeof train>,
  model: RatioModel,
  table: ColumnTable,
  { compare }: { compare: boolean },
): Ranking {
  const variables = table === trained.table ? trained.variables : variablesOf(model.attributes, table.columns)
  const ranking = rankWithModel(model, table, variables)
  if (!compare) return ranking
  const scores = scoresByEstimator((name) =>
    name === model.scorer.estimator ? ranking.scores : scoreRows(trained.modelOf(name).scorer, variables),
  )
  return { ...ranking, evaluation: evaluate(scores, ranking.labels) }
}

/** The rows held out in each round, with both classes spread evenly. A copy goes where its original does. */
function heldOutRows(labels: Labels, originals: Int32Array, split: Split, seed: number): Int32Array[] {
  const labelled = range(labels.length).filter((row) => labels[row] !== UNLABELLED)
  // The first labelled row of a record stands for all of them.
  const leaders = new Int32Array(labels.length).fill(-1)
  for (const row of labelled.toReversed()) leaders[originals[row]!] = row
  const order = shuffled(range(labels.length), seededRandom(seed)).filter(
    (row) => leaders[originals[row]!] === row,
  )
  const classes = [1, 0].map((label) => order.filter((row) => labels[row] === label))
  if (classes.some((rows) => rows.length < 2)) {
    throw new UserError(
      'the class of interest and the rest each need at least 2 different records; copies of a record count once',
      '注目するクラスとそれ以外に、異なるレコードがそれぞれ 2 件以上必要です（同じ内容の行は 1 件と数えます）',
    )
  }
  const heldOut = (share: number, rows: number[]) =>
    rows.slice(0, Math.min(rows.length - 1, Math.ceil(share * rows.length)))
  const all = classes.flat()
  const rounds =
    split.kind === 'hold-out'
      ? [classes.flatMap((rows) => heldOut(split.share, rows))]
      : range(Math.min(split.folds, all.length)).map((fold) =>
          all.filter((_, index) => index % split.folds === fold),
        )
  const roundOf = new Int8Array(labels.length).fill(-1)
  rounds.forEach((rows, round) => rows.forEach((row) => (roundOf[originals[row]!] = round)))
  return rounds.map((_, round) =>
    Int32Array.from(labelled.filter((row) => roundOf[originals[row]!] === round)),
  )
}

/**
 * Scores a table's own rows. Each round learns its bins, λ and weights again without the rows it scores.
 * Unlabelled rows are scored by the model of all the labelled ones.
 */
export function rankOwnRows(
  training: Training,
  split: Split,
  seed: number,
  onProgress?: (fraction: number) => void,
): Ranking {
  const { table, settings } = training
  const labels = labelsIn(table, settings)
  checkBothClasses(labels, settings.positive, 2)
  const unlabelled = Int32Array.from(labels.keys()).filter((row) => labels[row] === UNLABELLED)
  const onAll = trainOnAll(training)
  const used = table.columns.filter(({ name }) => onAll.attributes.some(({ column }) => column === name))
  const rounds = [unlabelled, ...heldOutRows(labels, originalRows(used, labels), split, seed)]
  const scores = scoresByEstimator(() => new Float64Array(labels.length).fill(NaN))
  const modelOfRow = new Uint8Array(labels.length)
  const unseen = new Map<string, UnseenCount>()

  const models = rounds.map((rows, round) => {
    onProgress?.(round / rounds.length)
    const trained = round === 0 ? onAll : trainWithout(training, rows)
    const variables = trained.variables.map((variable) => atRows(variable, rows))
    const model = trained.modelOf(settings.estimator)
    for (const name of round === 0 ? [settings.estimator] : ESTIMATORS) {
      const { scorer } = name === settings.estimator ? model : trained.modelOf(name)
      scoreRows(scorer, variables).forEach((score, index) => (scores[name][rows[index]!] = score))
    }
    for (const row of rows) modelOfRow[row] = round
    countUnseen(unseen, model, variables, labelsAt(labels, rows))
    return model
  })
  const evaluation = evaluate(
    scores,
    labels.map((label, row) => (modelOfRow[row] === 0 ? UNLABELLED : label)),
  )
  return {
    table,
    labels,
    scores: scores[settings.estimator],
    models,
    modelOfRow,
    evaluation,
    unseen: [...unseen.values()],
  }
}

/** Whether these are the very rows that the model learned from, which its counts give away. */
export function isTrainingTable({ table, labels, models: [model] }: Ranking): boolean {
  const { sizes, terms } = model!.scorer
  const { positive, negative } = classSizes(labels)
  if (positive !== sizes.positive || negative !== sizes.negative) return false
  return variablesOf(model!.attributes, table.columns).every(
    (variable, k) => String(countLevels(variable, labels).positive) === String(terms[k]!.counts.positive),
  )
}
