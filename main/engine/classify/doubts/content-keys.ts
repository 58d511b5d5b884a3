import { getOrCreate } from '../../collections'
import { foldText } from '../../text/folding'
import { cutterOf } from '../features/context'
import type { Instance } from '../instance'
import type { Problem } from '../problem'

/** A number for each row, the same for duplicates: one text and span, but for spacing, width or letter case. */
export function contentKeys({ instances }: Problem, rows: readonly number[]): number[] {
  const keys = new Map<string, number>()
  return rows.map((row) => getOrCreate(keys, contentOf(instances[row]!), () => keys.size))
}

function contentOf({ text, start, end }: Instance): string {
  return foldText(start === undefined ? text : marked(text, start, end))
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .trim()
}

function marked(text: string, start: number, end = start): string {
  const cut = cutterOf(text)
  return `${cut(0, start)}\0${cut(start, end)}\0${cut(end)}`
}
