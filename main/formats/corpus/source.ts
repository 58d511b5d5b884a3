import type { Sentence } from '../../engine/text/running-text'
import type { PassedOver, RejectedRow } from '../table/table'

export const SOURCE_FORMATS = ['text', 'lines', 'aozora', 'conllu', 'knp', 'json', 'table'] as const
export type SourceFormat = (typeof SOURCE_FORMATS)[number]

/** Each is detected when left out. */
export interface SourceOptions {
  format?: SourceFormat
  encoding?: string
  /** A table's column, by name or number, or a path in JSON such as `sentences[].text`. */
  column?: string
  sheet?: string
}

/** A file being read as sentences. `encoding` and `rejected` are final once its batches are taken. */
export interface OpenSource {
  format: SourceFormat
  readonly encoding: string | undefined
  readonly fractionRead: number | undefined
  column?: string
  /** The columns that hold text, to choose among. */
  columns?: string[]
  rejected: RejectedRow[]
  passedOver: PassedOver[]
  /** Can be read once. Leaving the loop closes the file. */
  batches: AsyncIterable<Sentence[]>
}
