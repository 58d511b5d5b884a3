import { compareText, getOrCreate, groupBy } from '../../collections'
import { hashText } from '../../random'
import { type Candidate, candidateKey, type ParaphraseItem, patternKey } from '../items'
import type { JudgeOptions } from '../judge/default-judge'
import { type Answer, type Answers, ANY_FORM, fits, type Label } from '../judge/labels'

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

/** What a judge needs to learn from these labels, less those on the candidates that are held out, by `candidateKey`. */
export function learningApartFrom(labels: readonly Label[]): (heldOut: ReadonlySet<string>) => JudgeOptions {
  const byPattern = groupBy(labels, patternKey)
  const known = new Map<string, [string, Answers][]>()
  const noVerbs = labels.filter(({ answer }) => answer === 'no-verb')
  return (heldOut) => {
    const isKept = (candidate: Candidate) => heldOut.size === 0 || !heldOut.has(candidateKey(candidate))
    const withNoVerb = new Set(noVerbs.filter(isKept).map(({ n }) => n))
    return {
      answersOf: ({ c, v }) =>
        getOrCreate(known, patternKey({ c, v }), () => [
          ...answersByNoun(byPattern.get(patternKey({ c, v })) ?? []),
        ]).filter(([n]) => isKept({ n, c, v })),
      hasNoVerb: (noun) => withNoVerb.has(noun),
    }
  }
}

/** What a judge needs to learn from these labels and no others. */
export const learningFrom = (labels: readonly Label[]) => learningApartFrom(labels)(new Set())

/** The items that the labels settle. "No form fits" settles each of `alsoAsked` that is on its candidate. */
export function goldByCandidate(
  labels: readonly Label[],
  alsoAsked: readonly ParaphraseItem[] = [],
): ByCandidate<GoldItem> {
  const askedByCandidate = groupBy(alsoAsked, candidateKey)
  return [...groupBy(labels, candidateKey)].flatMap(([key, own]): ByCandidate<GoldItem> => {
    const { n, c, v } = own[0]!
    const answers = new Map<string, Answer>()
    for (const { form, answer } of own) if (answer) answers.set(form, answer)
    const items: GoldItem[] = []
    for (const form of new Set([...own, ...(askedByCandidate.get(key) ?? [])].map((each) => each.form))) {
      const actual = form === ANY_FORM ? undefined : fits(answers, form)
      if (actual !== undefined) items.push({ n, c, v, form, actual })
    }
    return items.length > 0 ? [[key, items]] : []
  })
}

export const goldOf = (labels: readonly Label[], alsoAsked?: readonly ParaphraseItem[]) =>
  goldByCandidate(labels, alsoAsked).flatMap(([, items]) => items)

/** Items by `candidateKey`. */
export type ByCandidate<Item> = [key: string, items: Item[]][]

/** In a seeded order that does not depend on the order given. */
export const shuffledCandidates = <Item>(groups: ByCandidate<Item>, seed: number): ByCandidate<Item> =>
  groups
    .map((group) => ({ group, rank: hashText(group[0], seed) }))
    .sort((a, b) => a.rank - b.rank || compareText(a.group[0], b.group[0]))
    .map(({ group }) => group)

/** The first whole candidates, until there are `limit` items or just over. */
export function firstCandidates<Item>(groups: ByCandidate<Item>, limit: number): Item[][] {
  let taken = 0
  return groups.map(([, items]) => items).filter(({ length }) => (taken += length) - length < limit)
}

/** The score that a phrase must reach for the best `count` to be chosen. A score of 0 never is. */
export function cutoffFor(scores: readonly number[], count: number): number {
  const cutoff = scores.toSorted((a, b) => b - a)[count - 1] ?? Infinity
  return Math.max(cutoff, Number.MIN_VALUE)
}
