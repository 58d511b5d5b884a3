import type { ReportProgress } from '../../../core/operation'
import { examplesOf, type Instance, type Thesaurus } from '../../../engine/classify/instance'
import { type MethodName, METHODS } from '../../../engine/classify/methods'
import { type ChangedAnswer, isMisleading, refitCount } from '../../../engine/classify/misleading'
import { labelsOf } from '../../../engine/classify/predict'
import type { Suspect } from '../../../engine/classify/suspects/find-suspects'
import { groupBy, range } from '../../../engine/collections'
import { UserError } from '../../../engine/user-error'
import { runWords } from './run-words'

export interface Settings {
  thesaurus?: Thesaurus
  seed?: number
}

/** One word's problem. */
interface WordSides {
  /** Those with a label. */
  source: Instance[]
  target: Instance[]
}

export const isLabelled = ({ label }: Instance) => label !== undefined

/** Sorts instances into their words' problems, and refuses what no classifier could learn from. */
export function splitByWord(source: readonly Instance[], target: readonly Instance[] = []): WordSides[] {
  const wordOf = ({ word }: Instance) => word ?? ''
  const sources = groupBy(source.filter(isLabelled), wordOf)
  if (sources.size === 0) throw new UserError('no instance has a label', 'ラベルの付いた事例がありません')
  const targets = groupBy(target, wordOf)
  for (const instances of sources.values()) labelsOf(examplesOf(instances))
  return [...sources].map(([word, instances]) => ({ source: instances, target: targets.get(word) ?? [] }))
}

const noSharedWord = () =>
  new UserError(
    'no word of the target has labelled instances here; check that both files name their words alike',
    '対象データのどの語にも、ラベル付きの事例がありません。両方のファイルで語の書き方が同じか確かめてください',
  )

/** A word as the work on files takes it, with its target after its source. */
const workOn = <Step>(
  { source, target }: WordSides,
  steps: Step[],
  seed = 0,
  method: MethodName = 'default',
) => ({
  instances: [...source, ...target],
  plan: { sourceCount: source.length, seed, method },
  steps,
})

/** Pairs each word's instances with its results, which are in the same order. */
const byInstance = <Result>(words: Instance[][], results: Result[][]) =>
  new Map(
    words.flatMap((instances, word) => instances.map((instance, at) => [instance, results[word]![at]!])),
  )

/** Label and probability are null where the source has no labelled instance of the word. */
export interface PredictedLabel {
  id: string
  label: string | null
  probability: number | null
}

/** A label for each target instance, in their order. */
export async function predictLabels(
  source: readonly Instance[],
  target: readonly Instance[],
  { method, thesaurus, seed }: Settings & { method?: MethodName },
  report: ReportProgress,
): Promise<PredictedLabel[]> {
  const words = splitByWord(source, target).filter((word) => word.target.length > 0)
  if (words.length === 0 && target.length > 0) throw noSharedWord()
  const work = words.map((word) => workOn(word, [undefined], seed, method))
  const results = await runWords('predict', work, thesaurus, report)
  const predictions = byInstance(
    words.map((word) => word.target),
    results.flat(),
  )
  return target.map((instance) => ({
    id: instance.id,
    label: null,
    probability: null,
    ...predictions.get(instance),
  }))
}

export type InstanceSuspect = Omit<Suspect, 'row' | 'firstScore' | 'conflicts'> & { conflicts: string[] }

/** What is doubtful about each labelled instance. The target, which may be empty, needs no labels. */
export async function rankSuspects(
  source: readonly Instance[],
  target: readonly Instance[],
  { thesaurus, seed }: Settings,
  report: ReportProgress,
) {
  const words = splitByWord(source, target)
  if (target.length > 0 && words.every((word) => word.target.length === 0)) throw noSharedWord()
  const work = words
    .map((word) => workOn(word, [undefined], seed))
    .map((word) => ({ ...word, plan: { ...word.plan, jobSize: source.length } }))
  const results = (await runWords('suspects', work, thesaurus, report)).flat()
  return {
    suspects: byInstance<InstanceSuspect>(
      words.map((word) => word.source),
      results.map(({ suspects }) => suspects),
    ),
    models: results.flatMap(({ reliability }, at) =>
      reliability ? { word: words[at]!.source[0]!.word ?? '', ...reliability } : [],
    ),
  }
}

export interface InstanceGain {
  id: string
  gain: number
  /** Whether it was left out and refitted. If not, its gain is given as 0. */
  tried: boolean
  misleading: boolean
  /** The target instance that it copies, which keeps it from being misleading. */
  twin: string | null
  /** The right answers won and lost without it. */
  changes: (Omit<ChangedAnswer, 'row'> & { id: string })[]
}

export const onlyLikeliest = (tried: number, size: number) =>
  `Of ${size} instances, only the ${tried} likeliest to mislead were tried; --all tries every one.`

export const printedChanges = (changes: InstanceGain['changes']) =>
  changes.map((change) => `${change.id}: ${change.with} → ${change.without}`).join(', ')

/** The target answers won by leaving out each source instance, in their order. */
export async function findMisleading(
  source: readonly Instance[],
  target: readonly Instance[],
  { method, all, thesaurus, seed }: Settings & { method?: MethodName; all?: boolean },
  report: ReportProgress,
): Promise<InstanceGain[]> {
  if (!target.some(isLabelled)) throw noTargetLabels()
  const words = splitByWord(source, target).filter((word) => word.target.some(isLabelled))
  if (words.length === 0) throw noSharedWord()
  const { classifier } = METHODS[method ?? 'default']
  const work = words.map((word) => {
    const turns = range(refitCount({ examples: examplesOf(word.source), classifier, all }))
    const { plan, ...rest } = workOn(word, turns, seed, method)
    return { ...rest, plan: { ...plan, all } }
  })
  const results = await runWords('gains', work, thesaurus, report)
  const found = new Map<Instance, Omit<InstanceGain, 'id'>>()
  for (const [word, { instances }] of work.entries()) {
    for (const leftOut of results[word]!) {
      found.set(instances[leftOut.row]!, {
        gain: leftOut.gain,
        tried: true,
        misleading: isMisleading(leftOut),
        twin: instances[leftOut.twin ?? -1]?.id ?? null,
        changes: leftOut.changes.map(({ row, ...answers }) => ({ id: instances[row]!.id, ...answers })),
      })
    }
  }
  return source.map((instance) => ({
    id: instance.id,
    gain: 0,
    tried: false,
    misleading: false,
    twin: null,
    changes: [],
    ...found.get(instance),
  }))
}

const noTargetLabels = () =>
  new UserError(
    'finding misleading instances needs labels in the target; without them, rank the suspects instead',
    '誤誘導する事例を調べるには対象データのラベルが必要です。ラベルがない場合は、疑わしい事例の順位付けを使ってください',
  )
