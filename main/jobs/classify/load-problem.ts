import { englishAnalyser } from '../../engine/classify/features/english'
import { japaneseAnalyser } from '../../engine/classify/features/japanese'
import { type Analyse, isEnglish } from '../../engine/classify/features/words'
import type { Instance, Thesaurus } from '../../engine/classify/instance'
import { Problem } from '../../engine/classify/problem'
import { loadTokenizer } from '../../formats/dictionary'

let japanese: Analyse | undefined
// The promise, not its result: the tagger fails once it has been set up some twenty times.
let english: Promise<Analyse> | undefined

const analyseJapanese: Analyse = (text) => (japanese ??= japaneseAnalyser(loadTokenizer()))(text)

/** One word's instances, ready to learn from. Each language's analyser is loaded only if a text needs it. */
export async function loadProblem(instances: readonly Instance[], thesaurus?: Thesaurus): Promise<Problem> {
  if (!instances.some(({ text }) => isEnglish(text)))
    return new Problem(instances, analyseJapanese, thesaurus)
  const analyseEnglish = await (english ??= englishAnalyser())
  return new Problem(
    instances,
    (text) => (isEnglish(text) ? analyseEnglish : analyseJapanese)(text),
    thesaurus,
  )
}
