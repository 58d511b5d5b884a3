import type { ReportProgress } from '../../../core/operation'
import type { Instance } from '../../../engine/classify/instance'
import type { Suspect } from '../../../engine/classify/suspects'
import { runWords } from './run-words'
import { noSharedWord, type Settings, splitByWord } from './words'

export type InstanceSuspect = Omit<Suspect, 'row' | 'conflicts'> & { conflicts: string[] }

/** What is doubtful about each labelled instance. The target, which may be empty, needs no labels. */
export async function rankSuspects(
  source: readonly Instance[],
  target: readonly Instance[],
  { thesaurus, seed = 0 }: Settings,
  report: ReportProgress,
): Promise<Map<Instance, InstanceSuspect>> {
  const words = splitByWord(source, target)
  if (target.length > 0 && words.every((word) => word.target.length === 0)) throw noSharedWord()
  const work = words.map((word) => ({
    instances: [...word.source, ...word.target],
    plan: { sourceCount: word.source.length, seed },
    steps: [null],
  }))
  const results = await runWords('suspects', work, thesaurus, report)
  return new Map(
    words.flatMap(({ source: instances }, at) =>
      results[at]![0]!.map((suspect) => [
        instances[suspect.row]!,
        { ...suspect, conflicts: suspect.conflicts.map((row) => instances[row]!.id) },
      ]),
    ),
  )
}
