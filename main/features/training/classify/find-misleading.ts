import type { ReportProgress } from '../../../core/operation'
import type { Instance } from '../../../engine/classify/instance'
import type { MethodName } from '../../../engine/classify/methods'
import { checkLeaveOneOutSize } from '../../../engine/classify/misleading'
import { range } from '../../../engine/collections'
import { UserError } from '../../../engine/user-error'
import { runWords } from './run-words'
import { isLabelled, noSharedWord, type Settings, splitByWord } from './words'

/** The target answers won by leaving out each source instance, in their order; 0 for one that changes none. */
export async function findMisleading(
  source: readonly Instance[],
  target: readonly Instance[],
  { method = 'default', thesaurus, seed = 0 }: Settings & { method?: MethodName },
  report: ReportProgress,
): Promise<number[]> {
  const words = splitByWord(source, target).filter((word) => word.target.some(isLabelled))
  if (words.length === 0) throw target.some(isLabelled) ? noSharedWord() : noTargetLabels()
  const work = words.map((word) => {
    const sourceCount = word.source.length
    checkLeaveOneOutSize(sourceCount)
    const plan = { sourceCount, method, seed }
    return { instances: [...word.source, ...word.target], plan, steps: range(sourceCount) }
  })
  const results = await runWords('gains', work, thesaurus, report)
  const gains = new Map(
    words.flatMap((word, at) => word.source.map((instance, row) => [instance, results[at]![row]!])),
  )
  return source.map((instance) => gains.get(instance) ?? 0)
}

const noTargetLabels = () =>
  new UserError(
    'finding misleading instances needs labels in the target; without them, rank the suspects instead',
    '誤誘導する事例を調べるには対象データのラベルが必要です。ラベルがない場合は、疑わしい事例の順位付けを使ってください',
  )
