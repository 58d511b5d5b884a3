import { range, sum } from '../../main/engine/collections'
import { seededRandom, shuffled } from '../../main/engine/random'
import { FEATURE_BITS, type HeadOptions } from '../../main/engine/text/attachment'
import { Kind } from '../../main/engine/text/bunsetsu'
import { Parser } from '../../main/engine/text/parser'
import { isDirectlyMarked } from '../../main/engine/text/triples'
import { loadTokenizer } from '../../main/formats/dictionary'
import { type GoldSentence, isGold } from './treebank'

const EPOCHS = 10
const LEARNING_RATE = 0.1
/** The share of features hidden at each step, so that no choice rests on one rare word. */
const DROPOUT = 0.3

/** One noun's options as lists of features, and which of them agree with the treebank. */
interface Example {
  options: Int32Array[]
  isRight: boolean[]
}

/** The treebanks name a head only if it is a verb; otherwise every option that is not a verb counts as right. */
function toExample(options: HeadOptions, chunkIndex: number, sentence: GoldSentence): Example {
  const { tokens, chunker, heads, features, featureEnds } = options
  const particleStart = tokens.start(chunker.chunks[chunkIndex]!.particle)
  const chunks = range(options.count).map((option) => chunker.chunks[heads[option]!])
  const hasVerb = sentence.triples.some(({ c_span }) => c_span[0] === particleStart)
  return {
    options: chunks.map((_, option) => features.slice(featureEnds[option - 1] ?? 0, featureEnds[option])),
    isRight: chunks.map((head) =>
      head?.kind === Kind.Verb
        ? isGold(sentence, particleStart, [tokens.start(head.contentStart), tokens.end(head.content)])
        : !hasVerb,
    ),
  }
}

function collectExamples(sentences: GoldSentence[]): Example[] {
  const examples: Example[] = []
  let sentence: GoldSentence
  const parser = new Parser(loadTokenizer(), (options, chunkIndex) => {
    // The treebanks say nothing of other nouns, so these take the nearest predicate and teach nothing.
    if (!isDirectlyMarked(options.chunker.chunks[chunkIndex]!, options.tokens)) return 1
    const example = toExample(options, chunkIndex, sentence)
    if (example.isRight.includes(true)) examples.push(example)
    return Math.max(0, example.isRight.indexOf(true))
  })
  for (sentence of sentences) parser.scan(sentence.text)
  return examples
}

/** Fits a softmax over each noun's options by AdaGrad, and rounds its weights to bytes. */
export function fitWeights(sentences: GoldSentence[]): Int8Array {
  const examples = collectExamples(sentences)
  const random = seededRandom(0)
  const weights = new Float64Array(1 << FEATURE_BITS)
  const squaredGradients = new Float64Array(weights.length).fill(1)
  for (const { options, isRight } of range(EPOCHS).flatMap(() => shuffled(examples, random))) {
    const seen = options.map((features) => features.filter(() => random() >= DROPOUT))
    const odds = seen.map((features) => Math.exp(features.reduce((score, id) => score + weights[id]!, 0)))
    const allOdds = sum(odds)
    const rightOdds = sum(odds.filter((_, option) => isRight[option]))
    seen.forEach((features, option) => {
      const gradient = odds[option]! * (Number(isRight[option]) / rightOdds - 1 / allOdds)
      for (const id of features) {
        squaredGradients[id]! += gradient ** 2
        weights[id]! += (LEARNING_RATE * gradient) / Math.sqrt(squaredGradients[id]!)
      }
    })
  }
  const largest = weights.reduce((most, weight) => Math.max(most, Math.abs(weight)))
  return Int8Array.from(weights, (weight) => Math.round((127 * weight) / largest))
}
