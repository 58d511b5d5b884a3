import type { ReactNode } from 'react'

/** In code points, end exclusive. */
interface Span {
  start: number
  end: number
}

interface Props {
  text: string
  spans: readonly Span[]
  /** The two sides of a rewrite. */
  tone?: 'before' | 'after'
  lang?: string
}

/** A user's text with parts of it highlighted. */
export function Marked({ text, spans, tone, lang = 'ja' }: Props) {
  const characters = Array.from(text)
  const slice = (start: number, end?: number) => characters.slice(start, end).join('')
  const parts: ReactNode[] = []
  let done = 0
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const from = Math.max(start, done)
    if (end <= from) continue
    parts.push(
      slice(done, from),
      <mark key={from} data-tone={tone}>
        {slice(from, end)}
      </mark>,
    )
    done = end
  }
  return (
    <span lang={lang} style={{ overflowWrap: 'anywhere' }}>
      {parts}
      {slice(done)}
    </span>
  )
}
