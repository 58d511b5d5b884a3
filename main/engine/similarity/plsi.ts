import { copyRows, type SparseMatrix } from '../algebra/sparse'
import { range, sum } from '../collections'
import { seededRandom, shuffled } from '../random'

/** Counts in a row for each context and a column for each verb. */
export type CountMatrix = SparseMatrix

/**
 * The same contexts in the order of their last, and so rarest, verb. Consecutive contexts then find that verb's
 * row in the processor's cache, which takes a third off a step of EM.
 */
function orderedByRarestVerb(matrix: CountMatrix): CountMatrix {
  const { rows, starts, indices } = matrix
  const rarest = new Int32Array(rows)
  for (let row = 0; row < rows; row++)
    for (let at = starts[row]!; at < starts[row + 1]!; at++)
      rarest[row] = Math.max(rarest[row]!, indices[at]!)
  const order = range(rows).sort((a, b) => rarest[a]! - rarest[b]!)
  return copyRows(matrix, order)
}

/** The paper's number. */
export const MAX_CLASSES = 1000
export const CLASS_STEP = 8
const PAGE_BYTES = 1 << 16
const MAX_PAGES = 1 << 16
/** Opening and closing a context's row costs about as much as one of its cells. */
const ROW_COST = 1
/** Seeds are drawn from the first contexts, which have the most verbs. */
const SEEDS_A_CLASS = 20
const SEED_WEIGHT = 10

export interface PlsiSettings {
  /** A multiple of CLASS_STEP. */
  classes: number
  seed: number
  /** So many first steps raise P(z|v,c) to the power 3/4, which keeps unrelated verbs out of one class. */
  temperedSteps: number
  /** The work is cut into this many parts, one for each thread. */
  parts: number
}

/** A call of a function in plsi.as.ts. */
export type Step = [name: 'startContexts' | 'updateContexts' | 'updateVerbs', ...arguments: number[]]

/** All that a thread needs in order to run steps. It can be sent to a worker. */
export interface Workspace {
  module: WebAssembly.Module
  memory: WebAssembly.Memory
  tables: number[]
}

export function stepRunner({ module, memory, tables }: Workspace): (step: Step) => number {
  const { exports } = new WebAssembly.Instance(module, { env: { memory } })
  const call = (name: string, values: number[]) =>
    (exports[name] as (...values: number[]) => number)(...values)
  call('useTables', tables)
  return ([name, ...values]) => call(name, values)
}

function layOut({ columns, starts, indices }: CountMatrix, { classes, parts }: PlsiSettings) {
  // The first page is the module's own.
  let free = PAGE_BYTES
  // Whole cache lines, so that no two threads write to one.
  const padded = (bytes: number) => 64 * Math.ceil(bytes / 64)
  const take = (bytes: number) => (free += padded(bytes)) - padded(bytes)
  const takeForEach = (bytes: number) => range(parts).map(() => take(bytes))
  const verbBytes = padded(4 * classes * columns)
  return {
    verbBytes,
    rowStarts: take(starts.byteLength),
    cellVerbs: take(indices.byteLength),
    cellCounts: take(indices.byteLength),
    verbRows: take(verbBytes),
    inverseTotals: take(4 * classes),
    verbFactors: takeForEach(verbBytes),
    openContexts: takeForEach(8 * classes),
    totals: takeForEach(4 * classes),
    contextRows: take(2 * classes * starts.length),
    end: free,
  }
}

/** Where each part's contexts start, so that all parts have as much to do. */
function divideContexts(rowStarts: Int32Array, parts: number): number[] {
  const workBefore = (context: number) => rowStarts[context]! + ROW_COST * context
  const all = workBefore(rowStarts.length - 1)
  return range(parts + 1).map((part) =>
    rowStarts.findIndex((_, context) => workBefore(context) * parts >= all * part),
  )
}

/** PLSI fitted by EM. The caller runs the steps that it hands out, each of a batch on any thread. */
export class Plsi {
  readonly workspace: Workspace
  /** n(v,z), a row for each verb. */
  readonly verbRows: Float32Array
  private readonly layout: ReturnType<typeof layOut>
  private readonly contextStarts: number[]
  private readonly total: number
  private stepsDone = 0

  constructor(
    private readonly matrix: CountMatrix,
    private readonly settings: PlsiSettings,
    module: WebAssembly.Module,
  ) {
    const layout = (this.layout = layOut(matrix, settings))
    const initial = Math.ceil(layout.end / PAGE_BYTES)
    const memory = new WebAssembly.Memory({ initial, maximum: MAX_PAGES, shared: true })
    const { rowStarts, cellVerbs, cellCounts, contextRows, verbRows, inverseTotals } = layout
    const addresses = [rowStarts, cellVerbs, cellCounts, contextRows, verbRows, inverseTotals]
    this.workspace = { module, memory, tables: [settings.classes, ...addresses] }
    const ordered = orderedByRarestVerb(matrix)
    new Uint32Array(memory.buffer, rowStarts).set(ordered.starts)
    new Uint32Array(memory.buffer, cellVerbs).set(ordered.indices)
    new Float32Array(memory.buffer, cellCounts).set(ordered.values)
    this.verbRows = this.floats(verbRows, matrix.columns * settings.classes)
    this.contextStarts = divideContexts(ordered.starts, settings.parts)
    this.total = sum(matrix.values)
  }

  async start(run: (steps: Step[]) => Promise<number[]>): Promise<void> {
    this.seedClasses()
    this.floats(this.layout.inverseTotals, this.settings.classes).fill(1)
    await run(this.forEachPart((from, to) => ['startContexts', from, to]))
  }

  /** One step of EM. Returns the mean log P(verb, context) before it, unless it is the first or tempered. */
  async iterate(run: (steps: Step[]) => Promise<number[]>): Promise<number> {
    const { verbFactors, verbBytes, openContexts, totals, inverseTotals } = this.layout
    const { classes, parts, temperedSteps } = this.settings
    const isTempered = Number(this.stepsDone++ < temperedSteps)
    const willTemper = Number(this.stepsDone < temperedSteps)
    const logs = await run(
      this.forEachPart((from, to, part) => [
        'updateContexts',
        from,
        to,
        verbFactors[part]!,
        openContexts[part]!,
        isTempered,
      ]),
    )
    const verbStart = (part: number) => Math.floor((this.matrix.columns * part) / parts)
    await run(
      totals.map((at, part) => [
        'updateVerbs',
        verbStart(part),
        verbStart(part + 1),
        verbFactors[0]!,
        parts,
        verbBytes,
        at,
        willTemper,
      ]),
    )
    const partTotals = totals.map((at) => this.floats(at, classes))
    this.floats(inverseTotals, classes).set(
      range(classes).map((z) => 1 / sum(partTotals.map((part) => part[z]!))),
    )
    return sum(logs) / this.total - Math.log(this.total)
  }

  /** Each class starts by favouring the verbs of one context, as EM is slow to leave an even start. */
  private seedClasses(): void {
    const { rows, starts, indices } = this.matrix
    const { classes, seed } = this.settings
    const random = seededRandom(seed)
    for (let at = 0; at < this.verbRows.length; at++) this.verbRows[at] = 1 + random()
    const contexts = shuffled(range(Math.min(rows, SEEDS_A_CLASS * classes)), random)
    contexts.slice(0, classes).forEach((context, z) => {
      for (const verb of indices.subarray(starts[context], starts[context + 1])) {
        this.verbRows[verb * classes + z]! *= SEED_WEIGHT
      }
    })
  }

  private forEachPart(stepOf: (from: number, to: number, part: number) => Step): Step[] {
    const starts = this.contextStarts
    return range(this.settings.parts).map((part) => stepOf(starts[part]!, starts[part + 1]!, part))
  }

  private floats(address: number, length: number): Float32Array {
    return new Float32Array(this.workspace.memory.buffer, address, length)
  }
}
