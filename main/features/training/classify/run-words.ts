import { availableParallelism } from 'node:os'
import type { ReportProgress } from '../../../core/operation'
import { WorkerPool } from '../../../core/threads'
import { isEnglish } from '../../../engine/classify/features/words'
import type { Thesaurus } from '../../../engine/classify/instance'
import { range, sum } from '../../../engine/collections'
import { loadDictionary } from '../../../formats/dictionary'
import { type ResultOf, type Shift, takeSteps, type WordWork, type WorkName } from './word-work'

const PREDICTING = { en: 'Training and predicting', ja: '学習と予測をしています', instancesAThread: 5000 }
const CHECKING = { en: 'Checking the labels', ja: 'ラベルを点検しています', instancesAThread: 3000 }
const LEAVING_OUT = {
  en: 'Leaving out each instance',
  ja: '事例を1つずつ除いて調べています',
  instancesAThread: 300,
}

/** `instancesAThread` is how many repay the start of one more thread, which has to compile everything again. */
const STAGES = {
  predict: PREDICTING,
  predictTarget: PREDICTING,
  suspects: CHECKING,
  check: CHECKING,
  compare: { en: 'Comparing the methods', ja: '手法を比較しています', instancesAThread: 1000 },
  gains: LEAVING_OUT,
  misleading: LEAVING_OUT,
  audit: { en: 'Examining the instances', ja: '事例を調べています', instancesAThread: 5000 },
  evaluate: { en: 'Training and scoring', ja: '学習と採点をしています', instancesAThread: 2000 },
  curve: {
    en: 'Training on more and more labels',
    ja: 'ラベルを増やしながら学習しています',
    instancesAThread: 2000,
  },
  analyse: {
    en: 'Checking labels and weighing instances',
    ja: 'ラベルの点検と重みの推定をしています',
    instancesAThread: 2000,
  },
} satisfies Record<WorkName, object>

/** Threads hold their instances' features at the same time, so this bounds memory. */
const INSTANCES_AT_ONCE = 250_000
const REPORT_EVERY_MS = 100

/** The largest word first, so that no thread is left with a long one at the end. */
function shiftsOf<Name extends WorkName>(name: Name, words: readonly WordWork<Name>[], threads: number) {
  const total = sum(words.map(({ instances }) => instances.length))
  const bySize = [...words.entries()].sort(([, a], [, b]) => b.instances.length - a.instances.length)
  return bySize.flatMap(([word, work]) => {
    // Each thread at a word works out its features again, so a word gets only its share of them.
    const share = Math.max(1, Math.round((threads * work.instances.length) / total))
    const begun = new Int32Array(new SharedArrayBuffer(4))
    return range(Math.min(share, work.steps.length)).map(() => {
      const done = new Float64Array(new SharedArrayBuffer(8))
      return { ...work, name, word, begun, done }
    })
  })
}

/** Takes every step of every word, on every core where that pays. The results are in the order of both. */
export async function runWords<Name extends WorkName>(
  name: Name,
  words: readonly WordWork<Name>[],
  thesaurus: Thesaurus | undefined,
  report: ReportProgress,
): Promise<ResultOf<Name>[][]> {
  const { instancesAThread, ...stage } = STAGES[name]
  const sizes = words.map(({ instances, steps }) => (steps.length > 0 ? instances.length : 0))
  const total = sum(sizes)
  const largest = sizes.reduce((a, b) => Math.max(a, b), 1)
  const useful = Math.min(availableParallelism(), total / instancesAThread, INSTANCES_AT_ONCE / largest)
  const queue = shiftsOf(name, words, Math.floor(useful))
  const threads = Math.min(Math.floor(useful), queue.length)
  const pool = threads > 1 ? startPool(words, thesaurus, threads) : undefined

  const results = words.map((): ResultOf<Name>[] => [])
  const running = new Set<Shift<Name>>()
  const instancesDone = ({ instances, steps, done }: Shift<Name>) =>
    (instances.length * done[0]!) / steps.length
  let finished = 0
  const tell = () =>
    report({ stage, fraction: Math.min(1, (finished + sum([...running].map(instancesDone))) / total) })
  const drain = async () => {
    for (let shift = queue.shift(); shift; shift = queue.shift()) {
      running.add(shift)
      const taken = await (pool ? pool.run(shift) : takeSteps(shift, thesaurus, tell))
      for (const [at, result] of taken) results[shift.word]![at] = result
      running.delete(shift)
      finished += instancesDone(shift)
      tell()
    }
  }
  const timer = pool && setInterval(tell, REPORT_EVERY_MS)
  try {
    report({ stage })
    await Promise.all(range(pool ? threads : 1).map(drain))
    return results
  } finally {
    queue.length = 0
    clearInterval(timer)
    await pool?.close()
  }
}

function startPool<Name extends WorkName>(
  words: readonly WordWork<Name>[],
  thesaurus: Thesaurus | undefined,
  threads: number,
) {
  const hasJapanese = words.some(({ instances }) => instances.some(({ text }) => !isEnglish(text)))
  const setup = { thesaurus, dictionary: hasJapanese ? loadDictionary().buffer : undefined }
  return new WorkerPool<Shift<Name>, Map<number, ResultOf<Name>>>('classify', setup, threads)
}
