import { availableParallelism } from 'node:os'
import type { ReportProgress } from '../../../core/operation'
import { WorkerPool } from '../../../core/threads'
import { isEnglish } from '../../../engine/classify/features/words'
import type { Instance, Thesaurus } from '../../../engine/classify/instance'
import { range, sum } from '../../../engine/collections'
import type { Localized } from '../../../engine/user-error'
import { loadDictionary } from '../../../formats/dictionary'
import { hasEnglish, loadProblem } from './load-problem'
import { type PlanOf, type ResultOf, WORD_WORK, type WorkName } from './word-work'

export interface Unit<Name extends WorkName> {
  instances: readonly Instance[]
  plan: PlanOf<Name>
}

export interface WorkerSetup<Name extends WorkName> {
  name: Name
  needsEnglish: boolean
  thesaurus?: Thesaurus
  dictionary?: ArrayBufferLike
}

/** How many instances repay the start of one more thread, which has to compile everything again. */
const INSTANCES_A_THREAD: Record<WorkName, number> = {
  predict: 5000,
  suspects: 3000,
  compare: 1500,
  gains: 500,
}
/** Threads hold their instances' features at the same time, so this bounds memory. */
const INSTANCES_AT_ONCE = 200_000

const STAGES: Record<WorkName, Localized> = {
  predict: { en: 'Training and predicting', ja: '学習と予測をしています' },
  suspects: { en: 'Checking the labels', ja: 'ラベルを点検しています' },
  compare: { en: 'Comparing the methods', ja: '手法を比較しています' },
  gains: { en: 'Leaving out each instance', ja: '事例を1つずつ除いて調べています' },
}

/** Does one kind of work on each unit, on every core where that pays. Results are in the units' order. */
export async function runWords<Name extends WorkName>(
  name: Name,
  units: readonly Unit<Name>[],
  thesaurus: Thesaurus | undefined,
  report: ReportProgress,
): Promise<ResultOf<Name>[]> {
  const sizes = units.map(({ instances }) => instances.length)
  const total = sum(sizes)
  // The largest first, so that no thread is left with a long one at the end.
  const queue = range(units.length).sort((a, b) => sizes[b]! - sizes[a]!)
  const threads = Math.floor(
    Math.min(
      availableParallelism(),
      units.length,
      total / INSTANCES_A_THREAD[name],
      INSTANCES_AT_ONCE / sizes[queue[0]!]!,
    ),
  )
  const pool = threads > 1 ? startPool(name, units, thesaurus, threads) : undefined
  const results: ResultOf<Name>[] = []
  let done = 0
  const reportAt = (finished: number) => report({ stage: STAGES[name], fraction: finished / total })

  const runHere = async ({ instances, plan }: Unit<Name>) =>
    WORD_WORK[name](await loadProblem(instances, thesaurus), plan, (fraction) =>
      reportAt(done + fraction * instances.length),
    )
  const drain = async () => {
    for (let at = queue.shift(); at !== undefined; at = queue.shift()) {
      results[at] = await (pool ? pool.run(units[at]!) : runHere(units[at]!))
      reportAt((done += sizes[at]!))
    }
  }
  try {
    report({ stage: STAGES[name] })
    await Promise.all(range(pool ? threads : 1).map(drain))
    return results
  } finally {
    await pool?.close()
  }
}

function startPool<Name extends WorkName>(
  name: Name,
  units: readonly Unit<Name>[],
  thesaurus: Thesaurus | undefined,
  threads: number,
) {
  const hasJapanese = units.some(({ instances }) => instances.some(({ text }) => !isEnglish(text)))
  const setup: WorkerSetup<Name> = {
    name,
    thesaurus,
    needsEnglish: units.some(({ instances }) => hasEnglish(instances)),
    dictionary: hasJapanese ? loadDictionary().buffer : undefined,
  }
  return new WorkerPool<Unit<Name>, ResultOf<Name>>('classify', setup, threads)
}
