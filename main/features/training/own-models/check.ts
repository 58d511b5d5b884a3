// Turns a model's rows into outputs, and refuses those that do not line up with the classes or the labels.
import { softmax } from '../../../engine/algebra/vectors'
import {
  checkProbabilities,
  type GivenProbabilities,
  looksInSample,
} from '../../../engine/classify/suspects/given-probabilities'
import { looksShuffled } from '../../../engine/classify/suspects/given-probabilities'
import { MAX_LABELS, tooManyLabels } from '../../../engine/classify/instance'
import { type ModelOutput, probabilityTable } from '../../../engine/classify/model-output'
import { compareText, getOrCreate, sum } from '../../../engine/collections'
import { labelKey } from '../../../engine/text/folding'
import { atPlace, UserError } from '../../../engine/user-error'
import { type OutputRow, sumsToOne, unevenRow } from '../../../formats/instances/read-outputs'
import { foldName, listSome } from '../../../formats/table/columns'
import type { Matched } from './match'

export interface OutputMeaning {
  /** The classes of unnamed or numbered columns, in their order. */
  labels?: readonly string[]
  /** The probabilities are logits or their own logarithms. */
  logits?: boolean
  /** A low score is the doubtful one. */
  lowFirst?: boolean
}

/** As scikit-learn orders its classes. */
const sorted = (labels: readonly string[]) =>
  labels.toSorted(
    labels.every((label) => /^-?\d+$/.test(label)) ? (a, b) => Number(a) - Number(b) : compareText,
  )

/** What the model calls the classes, against the labels in use. */
class ClassNames {
  private readonly resolved = new Map<string, string>()

  constructor(
    private readonly inUse: readonly string[],
    private readonly labels: OutputMeaning['labels'],
    /** Whether any row has a label, which would show a wrong order. */
    private readonly canBeChecked: boolean,
  ) {}

  private spelled(name: string): string | undefined {
    const find = (fold: (text: string) => string) =>
      this.inUse.find((label) => fold(labelKey(label)) === fold(labelKey(name)))
    return find(String) ?? find(foldName)
  }

  /** Of classes that have only a place or a number. */
  order(): string[] {
    if (this.labels) return this.labels.map((name) => this.spelled(name) ?? name)
    const order = sorted(this.inUse)
    if (this.canBeChecked || (order.length > 0 && order.every((label, at) => label === String(at))))
      return order
    throw new UserError(
      'its classes have no names, and its instances have no labels to tell their order by; list them in order with --labels',
      'クラスに名前がなく、順序を確かめるためのラベルも事例にありません。クラスの順序を指定してください',
    )
  }

  /** A number is a place in the order, unless no order is given and it is a label itself. */
  labelOf(name: string): string {
    return getOrCreate(this.resolved, name, () => {
      const place = /^(?:label_)?(\d+)$/i.exec(labelKey(name))?.[1]
      const isLabel = this.labels ? this.labels.map(labelKey).includes(labelKey(name)) : this.spelled(name)
      if (isLabel || (!this.labels && this.inUse.length === 0)) return this.spelled(name) ?? name
      const isNumbered =
        place !== undefined && (this.labels || !this.inUse.some((label) => /^\d+$/.test(label)))
      const label = isNumbered ? this.order()[Number(place)] : this.spelled(place ?? name)
      if (label !== undefined) return label
      throw new UserError(
        `the class "${name}" is not among the labels, which are ${listSome(this.labels ?? this.inUse)}; if the model has more classes, list them all with --labels`,
        `クラス「${name}」はラベルにありません。あるラベル: ${listSome(this.labels ?? this.inUse)}`,
      )
    })
  }
}

/** The label of each column of probabilities. One number alone is that of the second of two classes. */
function labelsOfColumns({ outputs, instances }: Matched, width: number, names: ClassNames): string[] {
  const labels = outputs.classNames?.map((name) => names.labelOf(name)) ?? names.order()
  const repeated = labels.find((label, at) => labels.indexOf(label) < at)
  const lacking = instances.find(({ label }) => label !== undefined && !labels.includes(label))?.label
  if (labels.length > MAX_LABELS) throw tooManyLabels(labels.length)
  if (repeated !== undefined)
    throw new UserError(
      `two columns are of the class "${repeated}"`,
      `クラス「${repeated}」の列が 2 つあります`,
    )
  if (lacking !== undefined)
    throw new UserError(
      `no probability is given for the class "${lacking}", only for ${listSome(labels)}`,
      `クラス「${lacking}」の確率がありません。あるクラス: ${listSome(labels)}`,
    )
  if (labels.length !== Math.max(2, width))
    throw new UserError(
      `it has ${width} probabilities a row, but there are ${labels.length} classes: ${listSome(labels)}`,
      `確率は 1 行に ${width} 個ですが、クラスは ${labels.length} 個です: ${listSome(labels)}`,
    )
  return labels
}

function asProbabilities(numbers: Float32Array, { logits }: OutputMeaning): Float32Array {
  const chances = numbers.length > 1 ? numbers : Float32Array.of(logits ? 0 : 1 - numbers[0]!, numbers[0]!)
  if (logits) {
    const scores = Float64Array.from(chances)
    softmax(scores, scores, 0, scores.length)
    return Float32Array.from(scores)
  }
  const total = sum(chances)
  if (sumsToOne(chances)) return chances.map((chance) => chance / total)
  if (chances.some((chance) => chance < 0 || chance > 1))
    throw new UserError(
      'a probability is outside 0 to 1; if these are logits or logarithms, say so with --logits',
      '0〜1 の範囲にない確率があります。ロジットか対数であれば、そのように指定してください',
    )
  throw new UserError(
    `the probabilities sum to ${total.toFixed(3)}, not 1; a class may be missing`,
    `確率の合計が 1 ではなく ${total.toFixed(3)} です。クラスが足りないかもしれません`,
  )
}

/** The vector, unless it is all blank, as for an instance that the model was not run on. */
function wholeVector(vector: Float32Array | undefined, width: number): Float32Array | undefined {
  if (!vector || vector.every(Number.isNaN)) return undefined
  if (vector.length !== width) throw unevenRow(vector, width)
  if (vector.every(Number.isFinite)) return vector
  throw new UserError(
    'one of its numbers is blank, NaN or infinite',
    '空欄、NaN、無限大のいずれかを含んでいます',
  )
}

const ANSWER_KINDS = ['probabilities', 'prediction'] as const

/** The labelled rows' outputs of one kind, as the engine's tests take them. */
function besideLabels(
  rows: readonly { label?: string | null; output?: ModelOutput }[],
  kind: (typeof ANSWER_KINDS)[number],
): GivenProbabilities & { labels: string[] } {
  const both = rows.filter(({ label, output }) => label && output?.[kind] !== undefined)
  const labels = sorted([...new Set(both.map(({ label }) => label!))])
  const outputs = both.map(({ output }) =>
    kind === 'prediction' ? { prediction: output!.prediction } : output!,
  )
  const classes = Int32Array.from(both, ({ label }) => labels.indexOf(label!))
  return { probabilities: probabilityTable(outputs, labels), classes, classCount: labels.length, labels }
}

export const isInSample = (rows: Parameters<typeof besideLabels>[0]) =>
  ANSWER_KINDS.map((kind) => besideLabels(rows, kind)).some(
    (given) => given.classCount > 1 && looksInSample(given),
  )

export const IN_SAMPLE_NOTE =
  'Its answers look in-sample: a model that was trained on these rows agrees with their wrong labels too. Use out-of-fold ones, as from cross_val_predict.'

function checkAgainstLabels({ instances, matchedBy }: Matched, outputs: readonly ModelOutput[]): void {
  const rows = instances.map(({ label }, at) => ({ label, output: outputs[at] }))
  for (const kind of ANSWER_KINDS) {
    const given = besideLabels(rows, kind)
    if (given.classCount < 2) continue
    checkProbabilities(given, given.labels)
    if (matchedBy === 'order' && looksShuffled(given))
      throw new UserError(
        'the model is sure of itself, yet agrees with the labels no more than chance, so its rows seem to be in another order than the instances; match them by an id column',
        'モデルは確信を持っているのに、ラベルとの一致が偶然と変わりません。行の順序が事例と違うようです。id の列で対応付けてください',
      )
  }
}

/** An output for each matched instance. `inUse` are the labels that the instances, or others of their kind, have. */
export function checkedOutputs(
  matched: Matched,
  inUse: readonly string[],
  meaning: OutputMeaning,
): ModelOutput[] {
  const { file, rows } = matched.outputs
  const names = new ClassNames(
    inUse,
    meaning.labels,
    matched.instances.some(({ label }) => label !== undefined),
  )
  const widthOf = (kind: 'probabilities' | 'embedding') =>
    rows.find((row) => row[kind]?.some((number) => !Number.isNaN(number)))?.[kind]!.length ?? 0
  const [width, dimensions] = [widthOf('probabilities'), widthOf('embedding')]
  const labels =
    width > 0 ? atPlace(file, undefined, () => labelsOfColumns(matched, width, names)) : undefined

  function outputOf({ probabilities, embedding, prediction, score }: OutputRow): ModelOutput {
    const numbers = wholeVector(probabilities, width)
    return {
      probabilities: numbers && asProbabilities(numbers, meaning),
      labels,
      embedding: wholeVector(embedding, dimensions),
      prediction: prediction && names.labelOf(prediction),
      score: Number.isFinite(score) ? score : undefined,
      isLowFirst: meaning.lowFirst,
    }
  }
  const outputs = rows.map((row) => atPlace(file, row.line, () => outputOf(row)))
  atPlace(file, undefined, () => checkAgainstLabels(matched, outputs))
  return outputs
}

/** The earlier output, with whatever the later one has in place of its own. */
export const combined = (earlier: ModelOutput = {}, later: ModelOutput): ModelOutput => ({
  ...earlier,
  ...(later.probabilities && { probabilities: later.probabilities, labels: later.labels }),
  ...(later.embedding && { embedding: later.embedding }),
  ...(later.prediction !== undefined && { prediction: later.prediction }),
  ...(later.score !== undefined && { score: later.score, isLowFirst: later.isLowFirst }),
})
