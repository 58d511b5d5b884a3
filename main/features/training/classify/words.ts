import { examplesOf, type Instance, type Thesaurus } from '../../../engine/classify/instance'
import { labelsOf } from '../../../engine/classify/predict'
import { groupBy } from '../../../engine/collections'
import { UserError } from '../../../engine/user-error'

export interface Settings {
  thesaurus?: Thesaurus
  seed?: number
}

/** One word's problem. */
export interface WordSides {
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

export const noSharedWord = () =>
  new UserError(
    'no word of the target has labelled instances here; check that both files name their words alike',
    '対象データのどの語にも、ラベル付きの事例がありません。両方のファイルで語の書き方が同じか確かめてください',
  )
