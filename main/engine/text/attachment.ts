import { type Chunk, type Chunker, Kind, Mark, NONE } from './bunsetsu'
import { HeadOptions } from './head-options'
import type { TokenIds } from './tokens'
import { Ending } from './word-classes'

/** Picks one of at least two options, by its index. */
export type ChooseHead = (options: HeadOptions, chunkIndex: number) => number

/** The option whose features weigh most. */
export const heaviestBy =
  (weights: Int8Array): ChooseHead =>
  ({ count, features, featureEnds }) => {
    let best = 0
    let bestScore = -0x3fffffff
    for (let option = 0, feature = 0; option < count; option++) {
      let score = 0
      for (const end = featureEnds[option]!; feature < end; feature++) score += weights[features[feature]!]!
      if (score <= bestScore) continue
      best = option
      bestScore = score
    }
    return best
  }

/** A subject or an object directly before a verb belongs to it too regularly to need the model. */
const takesNextVerb = (noun: Chunk, next: Chunk) =>
  noun.ending <= Ending.Wo && next.kind === Kind.Verb && !(noun.marks & (Mark.Comma | Mark.Stop))

/** Finds the head of each case-marked noun, last noun first, so that a verb knows which cases it has. */
export class ArgumentAttacher {
  private readonly options: HeadOptions

  constructor(
    tokens: TokenIds,
    private readonly chunker: Chunker,
    private readonly choose: ChooseHead,
  ) {
    this.options = new HeadOptions(tokens, chunker)
  }

  attach(): void {
    const { chunks, count } = this.chunker
    for (let index = count - 2; index >= 0; index--) {
      const noun = chunks[index]!
      if (noun.particle === NONE) continue
      noun.head = takesNextVerb(noun, chunks[index + 1]!) ? index + 1 : this.bestHead(index)
      if (noun.head === NONE) continue
      const head = chunks[noun.head]!
      head.filledCases |= 1 << noun.particleCase
      if (noun.particleCase === Ending.Wo) head.object = noun.content
    }
  }

  private bestHead(index: number): number {
    const { options } = this
    options.list(index)
    return options.count < 2 ? NONE : options.heads[this.choose(options, index)]!
  }
}
