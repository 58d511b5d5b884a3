// An instance with two texts is labelled for how they relate, which the words of either alone do not show.
import type { AddFeature } from './context'
import { isContent, type Word } from './words'

/** Words of one text are crossed with those of the other up to this many a side, which bounds memory. */
const CROSSED_WORDS = 4
const SHARE_STEPS = 5
const MOST_COUNTED = 5

const lemmasOf = (words: Word[]) => new Set(words.map(({ lemma }) => lemma))

/** What one text has and the other lacks: the words themselves, and how many they are. Gives the content words. */
function addSurplus(side: string, own: Word[], other: Word[], add: AddFeature): string[] {
  const shared = lemmasOf(other)
  const surplus = own.filter(({ lemma }) => !shared.has(lemma))
  for (const { lemma } of surplus) add(`only in ${side}`, lemma)
  const content = [...lemmasOf(surplus.filter(isContent))]
  const share = content.length / Math.max(1, lemmasOf(own.filter(isContent)).size)
  // A step for each threshold passed, so that neighbouring amounts share most of their features.
  for (let step = 0; step < SHARE_STEPS; step++)
    add(`share only in ${side}`, `${step} ${share > step / SHARE_STEPS}`, 2)
  add(`count only in ${side}`, `${Math.min(content.length, MOST_COUNTED)}`, 2)
  return content
}

/** The second text's words, and how the two texts differ. The first text has its usual features besides. */
export function pairFeatures(first: Word[], second: Word[], add: AddFeature): void {
  for (const { lemma } of second) add('second text', lemma, 0.7)
  const dropped = addSurplus('first', first, second, add).slice(-CROSSED_WORDS)
  const added = addSurplus('second', second, first, add).slice(-CROSSED_WORDS)
  for (const from of dropped) for (const to of added) add('replaced', `${from} ${to}`, 0.3)
}
