import { getOrCreate } from '../../engine/collections'
import { type Baseline, baselineScore, type Contexts, contextsOf } from '../../engine/paraphrase/baselines'
import { phraseKey } from '../../engine/paraphrase/candidates'
import { candidateKey, type ParaphraseItem } from '../../engine/paraphrase/items'
import { verbOf } from '../../engine/paraphrase/lexicon/lexicon'
import { loadParser } from '../../formats/dictionary'
import { candidateExamples, type Example, phraseExamples } from '../corpus/candidates'
import { corpusVersion } from '../corpus/stored'
import { cached, type Project } from '../project'
import { projectLexicon } from './lexicon'

/** By candidate key or phrase key. The four baselines share them, so each sentence is parsed once. */
const knownContexts = cached(() => new Map<string, Contexts>(), corpusVersion)

const contextsIn = (examples: Example[]) =>
  contextsOf(
    examples.map(({ text, start, end }) => ({ parse: loadParser().parse(text), span: [start, end] })),
  )

/**
 * How alike the contexts of each normalised item's two phrases are in the project's corpus, from 0 to 1. It is
 * 0 where the corpus lacks either phrase.
 */
export function baselineScores(
  project: Project,
  model: Baseline,
  items: readonly ParaphraseItem[],
): number[] {
  const lexicon = projectLexicon(project)
  const known = knownContexts(project)
  return items.map((item) => {
    const verb = verbOf(lexicon, item.n)
    if (!verb) return 0
    const phrase = { verb, form: item.form }
    return baselineScore(
      model,
      getOrCreate(known, candidateKey(item), () => contextsIn(candidateExamples(project, item))),
      getOrCreate(known, phraseKey(phrase), () => contextsIn(phraseExamples(project, phrase))),
    )
  })
}
