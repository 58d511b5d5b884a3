import {
  type Analyse,
  englishAnalyser,
  isEnglish,
  japaneseAnalyser,
} from '../../../engine/classify/features/words'
import type { Instance, Thesaurus } from '../../../engine/classify/instance'
import { SoftmaxSolver } from '../../../engine/classify/learners/softmax-solver'
import { Problem } from '../../../engine/classify/problem'
import { loadTokenizer } from '../../../formats/dictionary'
import { loadWasm } from '../../../formats/package-files'

let solver: SoftmaxSolver | undefined
let japanese: Analyse | undefined
// The promise, not its result: the tagger fails once it has been set up some twenty times.
let english: Promise<Analyse> | undefined

const analyseJapanese: Analyse = (text) => (japanese ??= japaneseAnalyser(loadTokenizer()))(text)

export const hasEnglish = (instances: readonly Instance[]) =>
  instances.some(({ text, text2 = '' }) => isEnglish(text) || isEnglish(text2))

/** Each language's analyser is loaded only if a text needs it. */
export async function loadAnalyser(needsEnglish: boolean): Promise<Analyse> {
  if (!needsEnglish) return analyseJapanese
  const analyseEnglish = await (english ??= englishAnalyser())
  return (text) => (isEnglish(text) ? analyseEnglish : analyseJapanese)(text)
}

/** This thread's solver. */
export const loadSolver = () => (solver ??= new SoftmaxSolver(loadWasm('softmax')))

/** One word's instances, ready to learn from. */
export const loadProblem = async (instances: readonly Instance[], thesaurus?: Thesaurus) =>
  new Problem(instances, await loadAnalyser(hasEnglish(instances)), loadSolver(), thesaurus)
