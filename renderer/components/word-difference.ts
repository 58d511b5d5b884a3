import { diffArrays } from 'diff'

const WORDS = new Intl.Segmenter(undefined, { granularity: 'word' })

/** Texts further apart than this many words have nothing worth pointing out, and would be slow to compare. */
const MOST_EDITS = 600

/** In code points, end exclusive. */
interface Span {
  start: number
  end: number
}

/** The words that only the first text has, and those that only the second has. */
export function wordDifference(first: string, second: string): [Span[], Span[]] {
  const wordsOf = (text: string) => Array.from(WORDS.segment(text), ({ segment }) => segment)
  const sides = [first, second].map(() => ({ spans: [] as Span[], offset: 0, joinsAt: -1 }))
  for (const { value, added, removed } of diffArrays(wordsOf(first), wordsOf(second), {
    maxEditLength: MOST_EDITS,
  }) ?? []) {
    const text = value.join('')
    const isBlank = text.trim() === ''
    for (const side of added ? [sides[1]!] : removed ? [sides[0]!] : sides) {
      const [start, end] = [side.offset, (side.offset += Array.from(text).length)]
      // Changed words with only a space between them are one change.
      if (isBlank && side.joinsAt === start) side.joinsAt = end
      if (isBlank || !(added || removed)) continue
      const span = {
        start: start + text.length - text.trimStart().length,
        end: end - text.length + text.trimEnd().length,
      }
      if (side.joinsAt === start) side.spans.at(-1)!.end = span.end
      else side.spans.push(span)
      side.joinsAt = end
    }
  }
  return [sides[0]!.spans, sides[1]!.spans]
}
