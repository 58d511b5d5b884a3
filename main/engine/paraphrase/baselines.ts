import { sum } from '../collections'
import type { Parse, Parser, Span } from '../text/parser'
import type { Token } from '../text/tokens'

export const BASELINES = ['BOW.Lin', 'BOW.skew', 'MOD.Lin', 'MOD.skew'] as const
export type Baseline = (typeof BASELINES)[number]

/** How often each feature occurs around a phrase. */
export type Context = Map<string, number>

export interface Contexts {
  /** The content words of the sentences that hold the phrase. */
  BOW: Context
  /** What modifies the phrase, and what it modifies. */
  MOD: Context
}

const ALPHA = 0.99

const isContentWord = ({ pos, pos1, normal }: Token) =>
  /^(名詞|動詞|形容詞|副詞)$/.test(pos) && !/^(非自立|接尾|数|代名詞)$/.test(pos1) && /\p{L}/u.test(normal)

const overlaps = (token: Token, [start, end]: Span) => token.start < end && token.end > start

function bagOfWords({ tokens }: Parse, span: Span): string[] {
  return tokens.filter((token) => isContentWord(token) && !overlaps(token, span)).map(({ lemma }) => lemma)
}

/** A modifier counts with its particle, so that 観客に and 観客を differ. */
function neighbours({ tokens, bunsetsu }: Parse, span: Span): string[] {
  const isInside = bunsetsu.map(({ content }) => content >= 0 && overlaps(tokens[content]!, span))
  return bunsetsu.flatMap(({ content, head, from, to }, index) => {
    if (content < 0 || head < 0 || isInside[index] === isInside[head]) return []
    if (isInside[index]) return `>${tokens[bunsetsu[head]!.content]?.lemma ?? ''}`
    const particle = tokens.slice(from, to).findLast(({ pos }) => pos === '助詞')
    return `<${tokens[content]!.lemma} ${particle?.normal ?? ''}`
  })
}

/** Counts both kinds of feature over the sentences in which a phrase occurs. */
export function contextsOf(occurrences: Iterable<{ parse: Parse; span: Span }>): Contexts {
  const contexts: Contexts = { BOW: new Map(), MOD: new Map() }
  const count = (context: Context, features: string[]) => {
    for (const feature of features) context.set(feature, (context.get(feature) ?? 0) + 1)
  }
  for (const { parse, span } of occurrences) {
    count(contexts.BOW, bagOfWords(parse, span))
    count(contexts.MOD, neighbours(parse, span))
  }
  return contexts
}

/** The share of the two contexts' weight that lies on features they have in common. */
export function linSimilarity(source: Context, target: Context): number {
  let shared = 0
  for (const [feature, weight] of source) if (target.has(feature)) shared += weight + target.get(feature)!
  return shared / (sum(source.values()) + sum(target.values()))
}

/** exp(−KL(s ‖ α·t + (1 − α)·s)): 1 for equal distributions, and 1 − α for disjoint ones. */
export function skewSimilarity(source: Context, target: Context): number {
  const sourceTotal = sum(source.values())
  const targetTotal = sum(target.values())
  let divergence = 0
  for (const [feature, weight] of source) {
    const s = weight / sourceTotal
    const t = (target.get(feature) ?? 0) / targetTotal
    divergence += s * Math.log(s / (ALPHA * t + (1 - ALPHA) * s))
  }
  return Math.exp(-divergence)
}

/** From 0 to 1; 0 where either phrase has no context. */
export function baselineScore(model: Baseline, candidate: Contexts, phrase: Contexts): number {
  const features = model.startsWith('BOW') ? 'BOW' : 'MOD'
  const [source, target] = [candidate[features], phrase[features]]
  if (source.size === 0 || target.size === 0) return 0
  return model.endsWith('Lin') ? linSimilarity(source, target) : skewSimilarity(source, target)
}

export type BaselineScores = Record<Baseline, number>

export interface ContextPairs {
  /** The sentences of each candidate and phrase, with its place in them. */
  occurrences: { text: string; start: number; end: number }[][]
  /** Places in `occurrences`. */
  pairs: [candidate: number, phrase: number][]
}

/** The four baselines share their contexts, so each sentence is parsed once. */
export function scorePairs(parser: Parser, { occurrences, pairs }: ContextPairs): BaselineScores[] {
  const contexts = occurrences.map((own) =>
    contextsOf(own.map(({ text, start, end }) => ({ parse: parser.parse(text), span: [start, end] }))),
  )
  return pairs.map(
    ([candidate, phrase]) =>
      Object.fromEntries(
        BASELINES.map((model) => [model, baselineScore(model, contexts[candidate]!, contexts[phrase]!)]),
      ) as BaselineScores,
  )
}
