import type { Outputs } from '../../../app/api'

type Finding = Outputs['lightVerbs']['rewriting']['find']['findings'][number]
type Rewrite = Finding['rewrites'][number]

/** By a construction's id, the form accepted, or null where the original is to stay. */
export type Choices = ReadonlyMap<string, string | null>

export interface Suggestion extends Finding {
  /** Stays the same while its own sentence does, so that editing the text keeps the other choices. */
  id: string
  accepted: Rewrite | undefined
}

export function suggestionsOf(findings: Finding[], choices: Choices): Suggestion[] {
  const seen = new Map<string, number>()
  return findings.map((finding) => {
    const place = `${finding.span[0]}\t${finding.sentence}`
    seen.set(place, (seen.get(place) ?? 0) + 1)
    const id = `${seen.get(place)}\t${place}`
    return { ...finding, id, accepted: finding.rewrites.find(({ form }) => form === choices.get(id)) }
  })
}

const overlap = (a: Rewrite, b: Rewrite) =>
  a.edits.some((one) => b.edits.some((other) => one.start < other.end && other.start < one.end))

/** Accepts each pick in turn. Where two rewrites change the same words, the later pick stands. */
export function withAccepted(choices: Choices, all: Suggestion[], picks: [Suggestion, Rewrite][]): Choices {
  const next = new Map(choices)
  for (const [{ id, offset }, rewrite] of picks) {
    for (const other of all.filter((suggestion) => suggestion.offset === offset)) {
      const standing = other.rewrites.find(({ form }) => form === next.get(other.id))
      if (standing && overlap(standing, rewrite)) next.set(other.id, null)
    }
    next.set(id, rewrite.form)
  }
  return next
}

export const withKept = (choices: Choices, id: string): Choices => new Map(choices).set(id, null)

/** The accepted edits, placed in the whole text. */
export const editsOf = (suggestions: Suggestion[]) =>
  suggestions.flatMap(
    ({ accepted, offset }) =>
      accepted?.edits.map(({ start, end, text }) => ({ start: offset + start, end: offset + end, text })) ??
      [],
  )
