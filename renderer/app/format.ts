import type { Interval } from '../../main/hosts/api/types'
import { language } from './language'

type Figure = number | null | undefined

const NONE = '–'

export const formatCount = (count: Figure) => count?.toLocaleString('en') ?? NONE

/** An English count with its noun: "1 item", "1,200 items". */
export const counted = (count: number, one: string, many = `${one}s`) =>
  `${formatCount(count)} ${count === 1 ? one : many}`

/** A text with a note after it, in the brackets of the current language. */
export const withNote = (text: string, note: string) =>
  language.get() === 'ja' ? `${text}（${note}）` : `${text} (${note})`

export const withCount = (text: string, count: Figure) => withNote(text, formatCount(count))

export const formatScore = (score: Figure, digits = 3) =>
  score
    ?.toFixed(digits)
    .replace(/^-(?=[0.]+$)/, '')
    .replace('-', '−') ?? NONE

export const formatPercent = (share: Figure, digits = 0) =>
  typeof share === 'number' ? `${(share * 100).toFixed(digits)}%` : NONE

export const formatInterval = (interval: Interval | null | undefined, digits = 3) =>
  interval ? `[${formatScore(interval.low, digits)}, ${formatScore(interval.high, digits)}]` : NONE

export const formatDate = (iso: string) =>
  new Date(iso).toLocaleString(language.get(), { dateStyle: 'medium', timeStyle: 'short' })

export const formatBytes = (bytes: number) =>
  bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`

export const fileName = (path: string) => path.split(/[\\/]/).at(-1)!

/** A title without the characters that a file's name cannot hold. */
export const asFileName = (title: string) => title.replace(/[\\/:*?"<>|]/g, '_')
