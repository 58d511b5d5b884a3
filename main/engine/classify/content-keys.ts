import { getOrCreate, groupBy } from '../collections'
import { PAIR_MARK, SPAN_MARK } from '../copies/edits'
import { findTwins } from '../copies/twins'
import { hashText } from '../random'
import { cutterOf } from './features/context'
import type { Problem } from './problem'

type Passage = { text: string; text2?: string | null; start?: number | null; end?: number | null }

const UNSEEN = /[\s\p{Default_Ignorable_Code_Point}]/gu

/** A number for each row, the same for duplicates: one text and span, but for spacing, width or letter case. */
export function contentKeys({ instances }: Problem, rows: readonly number[]): number[] {
  const keys = new Map<string, number>()
  return rows.map((row) => getOrCreate(keys, comparableText(instances[row]!), () => keys.size))
}

/** Every model of an evaluation asks for them. */
const knownHashes = new WeakMap<Problem, number[]>()

/** Like `contentKeys`, but a row keeps its number, and so its fold, whichever other rows come or go. */
export function foldKeys(problem: Problem, rows: readonly number[]): number[] {
  const hashes = knownHashes.get(problem) ?? problem.instances.map((each) => hashText(comparableText(each)))
  knownHashes.set(problem, hashes)
  return rows.map((row) => hashes[row]!)
}

/** Each row's closest copy or near copy among the other rows, by its position in them. */
export function twinsAmong({ instances }: Problem, rows: readonly number[], others: readonly number[]) {
  const textOf = (row: number) => markedText(instances[row]!)
  return findTwins(rows.map(textOf), others.map(textOf))
}

/** By key, the closest copy or near copy that each instance has among the others of its word. */
export function twinsByWord<Keyed extends Passage & { key: string; word: string }>(
  instances: readonly Keyed[],
  others: readonly Keyed[],
) {
  const found = new Map<string, { twin: Keyed; similarity: number }>()
  const own = groupBy(instances, ({ word }) => word)
  for (const [word, offered] of groupBy(others, ({ word }) => word)) {
    const seeking = own.get(word) ?? []
    for (const [at, twin] of findTwins(seeking.map(markedText), offered.map(markedText)).entries())
      if (twin) found.set(seeking[at]!.key, { twin: offered[twin.at]!, similarity: twin.similarity })
  }
  return found
}

/** The texts and span as one string, in which copies and near copies are sought. */
export function markedText({ text, text2, start, end }: Passage) {
  const first = typeof start === 'number' ? marked(text, start, end ?? start) : text
  return text2 ? first + PAIR_MARK + text2 : first
}

/** What copies share: the texts and span, whatever their spacing, width or case. */
export const comparableText = (passage: Passage) =>
  markedText(passage).replace(UNSEEN, '').normalize('NFKC').toLowerCase()

function marked(text: string, start: number, end: number): string {
  const cut = cutterOf(text)
  return [cut(0, start), cut(start, end), cut(end)].join(SPAN_MARK)
}
