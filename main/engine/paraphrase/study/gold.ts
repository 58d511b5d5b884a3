import { compareText, getOrCreate, groupBy } from '../../collections'
import { hashText } from '../../random'
import { candidateKey, type ParaphraseItem, patternKey } from '../items'
import type { JudgeOptions } from '../judge/default-judge'
import { type Answer, ANY_FORM, fits, type Label } from '../judge/labels'

export interface GoldItem extends ParaphraseItem {
  actual: boolean
}

/** Gold items, and the labels that may be learned before judging them, the oldest first. */
export interface Fold {
  gold: GoldItem[]
  training: Label[]
}

function answersByNoun(labels: readonly Label[]): Map<string, Map<string, Answer>> {
  const byNoun = new Map<string, Map<string, Answer>>()
  for (const { n, form, answer } of labels)
    if (answer) getOrCreate(byNoun, n, () => new Map()).set(form, answer)
  return byNoun
}

/** What a judge needs to learn from these labels and no others. */
export function learningFrom(labels: readonly Label[]): JudgeOptions {
  const byPattern = groupBy(labels, patternKey)
  const withNoVerb = new Set(labels.filter(({ answer }) => answer === 'no-verb').map(({ n }) => n))
  return {
    answersOf: (pattern) => answersByNoun(byPattern.get(patternKey(pattern)) ?? []),
    hasNoVerb: (noun) => withNoVerb.has(noun),
  }
}

/** The items that the labels settle. "No form fits" settles each of `alsoAsked` that is on its candidate. */
export function goldOf(labels: readonly Label[], alsoAsked: readonly ParaphraseItem[] = []): GoldItem[] {
  const askedByCandidate = groupBy(alsoAsked, candidateKey)
  return [...groupBy(labels, candidateKey)].flatMap(([key, own]) => {
    const { n, c, v } = own[0]!
    const answers = answersByNoun(own).get(n)
    const forms = new Set([...own, ...(askedByCandidate.get(key) ?? [])].map(({ form }) => form))
    return [...forms].flatMap((form) => {
      const actual = form === ANY_FORM ? undefined : fits(answers, form)
      return actual === undefined ? [] : [{ n, c, v, form, actual }]
    })
  })
}

/** The items by candidate, in a seeded order that does not depend on the order given. */
function shuffledByCandidate<Item extends ParaphraseItem>(items: readonly Item[], seed: number): Item[][] {
  return [...groupBy(items, candidateKey)]
    .map(([key, group]) => ({ key, group, rank: hashText(key, seed) }))
    .sort((a, b) => a.rank - b.rank || compareText(a.key, b.key))
    .map(({ group }) => group)
}

/** Whole candidates at random, until there are `limit` items or just over. */
export function sampleByCandidate<Item extends ParaphraseItem>(
  items: readonly Item[],
  limit: number,
  seed: number,
): Item[][] {
  let taken = 0
  return shuffledByCandidate(items, seed).filter(({ length }) => (taken += length) - length < limit)
}

/** The score that a phrase must reach for the best `count` to be chosen. A score of 0 never is. */
export function cutoffFor(scores: readonly number[], count: number): number {
  const cutoff = scores.toSorted((a, b) => b - a)[count - 1] ?? Infinity
  return Math.max(cutoff, Number.MIN_VALUE)
}
