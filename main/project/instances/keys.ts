import { createHash } from 'node:crypto'
import type { InstanceRow } from '../../formats/instances/read-instances'

/** The two kinds of item. Both name an instance by the same key. */
export const DECISION_KIND = 'instance'
export const LABEL_KIND = 'label'

const DIGEST_LENGTH = 16

function partsOf({ text, start, end }: InstanceRow): string[] {
  if (start === undefined) return [text]
  const points = Array.from(text)
  return [points.slice(0, start), points.slice(start, end), points.slice(end)].map((part) => part.join(''))
}

/** What duplicates share: a digest of the word, text and span. Saving on another system does not change it. */
export function digestOf(row: InstanceRow): string {
  const parts = partsOf(row).map((part) => part.normalize().replace(/\r\n?/g, '\n'))
  return createHash('sha256')
    .update(JSON.stringify([row.word ?? '', ...parts]))
    .digest('hex')
    .slice(0, DIGEST_LENGTH)
}

/** `DIGEST-COPY WORD`, with copies counted from 1. It holds no text, and nothing of the label. */
export const keyOf = (digest: string, copy: number, word = '') => `${digest}-${copy} ${word}`

export const digestOfKey = (key: string) => key.slice(0, DIGEST_LENGTH)
export const wordOfKey = (key: string) => key.slice(key.indexOf(' ') + 1)

/** The id of an instance that came without one. The letter keeps a spreadsheet from reading a number. */
export const generatedId = (key: string) => `i${key.slice(0, key.indexOf(' '))}`
