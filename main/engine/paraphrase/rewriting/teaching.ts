import type { ParaphraseItem } from '../items'
import { applyEdits } from './edits'
import { pairKey, type Resources, rewritingsOf } from './paraphraser'
import { fitWeights } from './score'
import { traitsOf } from './traits'

/** Someone's word on one rewritten sentence. */
export interface AnsweredRewrite extends ParaphraseItem {
  sentence: string
  rewritten: string
  isRight: boolean
}

/**
 * How far answers may move a weight, as the variance of its prior. People flag bad rewrites and pass over good
 * ones, so answers say nothing of how often a general trait goes wrong. They move the traits that name words:
 * most those of one change, such as an adverb with its verb, and less those of the verb in any sentence.
 */
const varianceOf = (name: string) => (name.startsWith('word verb') ? 0.3 : name.startsWith('word') ? 2 : 0)

/** The resources, with a score that has learnt from these answers. */
export function taughtBy(answers: readonly AnsweredRewrite[], resources: Resources): Resources {
  const examples = answers.flatMap(({ sentence, rewritten, isRight, ...item }) =>
    rewritingsOf(resources, sentence, item)
      .filter(({ edits }) => applyEdits(sentence, edits).text === rewritten)
      .map((rewriting) => ({ traits: traitsOf(rewriting, item.form), isRight })),
  )
  return {
    ...resources,
    weights: fitWeights(examples, varianceOf, resources.weights),
    answered: new Map(
      answers.map(({ sentence, rewritten, isRight }) => [pairKey(sentence, rewritten), isRight]),
    ),
  }
}
