import type { ReportProgress } from '../../../core/operation'
import type { Instance } from '../../../engine/classify/instance'
import type { MethodName } from '../../../engine/classify/methods'
import { runWords } from './run-words'
import { noSharedWord, type Settings, splitByWord } from './words'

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
  { method = 'default', thesaurus, seed = 0 }: Settings & { method?: MethodName },
  report: ReportProgress,
): Promise<PredictedLabel[]> {
  const words = splitByWord(source, target).filter((word) => word.target.length > 0)
  if (words.length === 0 && target.length > 0) throw noSharedWord()
  const work = words.map((word) => ({
    instances: [...word.source, ...word.target],
    plan: { sourceCount: word.source.length, seed },
    steps: [method],
  }))
  const results = await runWords('predict', work, thesaurus, report)
  const answers = new Map(
    words.flatMap((word, at) => word.target.map((instance, row) => [instance, results[at]![0]![row]!])),
  )
  return target.map((instance) => ({
    id: instance.id,
    label: null,
    probability: null,
    ...answers.get(instance),
  }))
}
