import { createHash } from 'node:crypto'
import type { InstanceRow } from '../../formats/instances/read-instances'

/** The two kinds of item. Both name an instance by the same key. */
export const DECISION_KIND = 'instance'
export const LABEL_KIND = 'label'

const DIGEST_LENGTH = 16

/** What duplicates share: a digest of the word, text and span. */
export const digestOf = ({ word = '', text, start, end }: InstanceRow) =>
  createHash('sha256')
    .update(JSON.stringify([word, text, start, end]))
    .digest('hex')
    .slice(0, DIGEST_LENGTH)

/** `DIGEST-COPY WORD`, with copies counted from 1. It holds no text, and nothing of the label. */
export const keyOf = (digest: string, copy: number, word = '') => `${digest}-${copy} ${word}`

export const digestOfKey = (key: string) => key.slice(0, DIGEST_LENGTH)
export const wordOfKey = (key: string) => key.slice(key.indexOf(' ') + 1)

/** The id of an instance that came without one. The letter keeps a spreadsheet from reading a number. */
export const generatedId = (key: string) => `i${key.slice(0, key.indexOf(' '))}`
