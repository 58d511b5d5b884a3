import { heaviestBy } from '../../main/engine/text/attachment'
import { Parser } from '../../main/engine/text/parser'
import { loadTokenizer } from '../../main/formats/dictionary'
import { fitWeights } from './fit'
import { type GoldSentence, TripleScore } from './treebank'

const FOLDS = 5

/** Scores each treebank with weights that never saw the sentence. Folds are blocks, so articles stay whole. */
export function crossValidate(treebanks: GoldSentence[][]): TripleScore[] {
  const scores = treebanks.map(() => new TripleScore())
  for (let fold = 0; fold < FOLDS; fold++) {
    const part = (sentences: GoldSentence[], isHeldOut: boolean) =>
      sentences.filter((_, index) => (Math.floor((FOLDS * index) / sentences.length) === fold) === isHeldOut)
    const weights = fitWeights(treebanks.flatMap((sentences) => part(sentences, false)))
    const parser = new Parser(loadTokenizer(), heaviestBy(weights))
    treebanks.forEach((sentences, index) => {
      for (const sentence of part(sentences, true)) scores[index]!.add(parser, sentence)
    })
  }
  return scores
}
