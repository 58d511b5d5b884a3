import type { ReportProgress } from '../../../core/operation'
import type { Instance } from '../../../engine/classify/instance'
import type { MethodName } from '../../../engine/classify/methods'
import { checkLeaveOneOutSize } from '../../../engine/classify/misleading'
import { range } from '../../../engine/collections'
import { UserError } from '../../../engine/user-error'
import { runWords } from './run-words'
import { dealOut, isLabelled, noSharedWord, type Settings, splitByWord } from './words'

/** A part is a step of the progress bar. */
const LARGEST_PART = 500

/** The target answers won by leaving out each source instance, in their order; 0 for one that sways none. */
export async function findMisleading(
  source: readonly Instance[],
  target: readonly Instance[],
  { method = 'default', thesaurus, seed = 0 }: Settings & { method?: MethodName },
  report: ReportProgress,
): Promise<number[]> {
  const words = splitByWord(source, target).filter((word) => word.target.some(isLabelled))
  if (words.length === 0) throw target.some(isLabelled) ? noSharedWord() : noTargetLabels()
  const units = words.flatMap((word) => {
    const sourceCount = word.source.length
    checkLeaveOneOutSize(sourceCount)
    const instances = [...word.source, ...word.target]
    return dealOut(range(sourceCount), words.length, Math.ceil(sourceCount / LARGEST_PART)).map(
      (positions) => ({
        instances,
        plan: { sourceCount, method, seed, positions },
      }),
    )
  })
  const results = await runWords('gains', units, thesaurus, report)
  const gains = new Map(
    units.flatMap(({ instances, plan }, unit) =>
      plan.positions.map((position, at) => [instances[position]!, results[unit]![at]!]),
    ),
  )
  return source.map((instance) => gains.get(instance) ?? 0)
}

const noTargetLabels = () =>
  new UserError(
    'finding misleading instances needs labels in the target; without them, rank the suspects instead',
    '誤誘導する事例を調べるには対象データのラベルが必要です。ラベルがない場合は、疑わしい事例の順位付けを使ってください',
  )
