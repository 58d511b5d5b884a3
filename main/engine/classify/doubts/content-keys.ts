import { getOrCreate } from '../../collections'
import { cutterOf } from '../features/context'
import type { Problem } from '../problem'

type Passage = { text: string; text2?: string | null; start?: number | null; end?: number | null }

const UNSEEN = /[\s\p{Default_Ignorable_Code_Point}]/gu

/** A number for each row, the same for duplicates: one text and span, but for spacing, width or letter case. */
export function contentKeys({ instances }: Problem, rows: readonly number[]): number[] {
  const keys = new Map<string, number>()
  return rows.map((row) => getOrCreate(keys, comparableText(instances[row]!), () => keys.size))
}

/** What copies share: the texts and span, whatever their spacing, width or case. */
export function comparableText({ text, text2, start, end }: Passage) {
  const first = typeof start === 'number' ? marked(text, start, end ?? start) : text
  const whole = text2 ? `${first}\x01${text2}` : first
  return whole.replace(UNSEEN, '').normalize('NFKC').toLowerCase()
}

function marked(text: string, start: number, end: number): string {
  const cut = cutterOf(text)
  return `${cut(0, start)}\0${cut(start, end)}\0${cut(end)}`
}
