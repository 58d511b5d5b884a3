import { normaliseRows, type SparseMatrix } from '../algebra/sparse'
import {
  type AddFeature,
  contextOf,
  paperSpanFeatures,
  paperTextFeatures,
  type SpanContext,
} from './features/context'
import { MatrixBuilder, weighByRarity } from './features/matrix-builder'
import { pairFeatures } from './features/pair-features'
import { richSpanFeatures } from './features/rich-features'
import { richTextFeatures } from './features/text-features'
import type { Analyse, Word } from './features/words'
import type { Instance, Thesaurus } from './instance'
import type { SoftmaxSolver } from './learners/softmax-solver'
import { embeddingMatrix } from './model-output'

/** This many analyses are kept for the second set of features. More would cost too much memory. */
const KEPT_CONTEXTS = 2000

type Features<Input> = (input: Input, add: AddFeature, thesaurus?: Thesaurus) => void

/** One word's instances, of every domain, and their features. It knows no labels, so it outlives decisions. */
export class Problem {
  private paperMatrix?: SparseMatrix
  private richMatrix?: SparseMatrix
  private embeddings?: SparseMatrix
  private readonly contexts: SpanContext[] = []

  constructor(
    readonly instances: readonly Instance[],
    private readonly analyse: Analyse,
    readonly solver: SoftmaxSolver,
    private readonly thesaurus?: Thesaurus,
  ) {}

  /** The binary features e0 to e7, a row for each instance. */
  get paperFeatures(): SparseMatrix {
    return (this.paperMatrix ??= this.featurise(paperSpanFeatures, paperTextFeatures))
  }

  /** The default model's features, in rows of length 1. */
  get richFeatures(): SparseMatrix {
    if (this.richMatrix) return this.richMatrix
    const { hasSpans } = this
    const ofText = richTextFeatures(this.instances.length)
    const matrix = this.featurise(richSpanFeatures, ofText, new MatrixBuilder({ countsRepeats: !hasSpans }))
    return (this.richMatrix = normaliseRows(hasSpans ? matrix : weighByRarity(matrix)))
  }

  /** The user's embeddings, with a row of length 1 for each instance, if all of these rows have one. */
  embeddingsOf(rows: readonly number[]): SparseMatrix | undefined {
    if (rows.length === 0 || rows.some((row) => !this.instances[row]!.output?.embedding)) return undefined
    return (this.embeddings ??= embeddingMatrix(this.instances))
  }

  /** What tells how alike these rows are. */
  likenessFeatures(rows: readonly number[]): SparseMatrix {
    return this.embeddingsOf(rows) ?? this.richFeatures
  }

  /** Otherwise each text is classified as a whole. */
  get hasSpans(): boolean {
    return this.instances.some(({ start }) => start !== undefined)
  }

  wordsOf(row: number): Word[] {
    return this.analyse(this.instances[row]!.text).words
  }

  private contextOf(row: number): SpanContext {
    const context = this.contexts[row] ?? contextOf(this.instances[row]!, this.analyse)
    if (row < KEPT_CONTEXTS) this.contexts[row] = context
    return context
  }

  private featurise(
    ofSpan: Features<SpanContext>,
    ofText: Features<Word[]>,
    builder = new MatrixBuilder(),
  ): SparseMatrix {
    for (const [row, instance] of this.instances.entries()) {
      if (instance.start === undefined) ofText(this.wordsOf(row), builder.add, this.thesaurus)
      else ofSpan(this.contextOf(row), builder.add, this.thesaurus)
      if (instance.text2 !== undefined)
        pairFeatures(this.wordsOf(row), this.analyse(instance.text2).words, builder.add)
      builder.endRow()
    }
    return builder.finish()
  }
}
