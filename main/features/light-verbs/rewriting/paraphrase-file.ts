import type { Paraphraser } from '../../../engine/paraphrase/rewriting/paraphraser'
import { loadDictionary } from '../../../formats/dictionary'
import { paraphraseLines } from '../../../formats/paraphrase-lines'
import type { TextOptions } from '../../../formats/text/stream'
import { mapLines } from '../../corpus/map-lines'

/** Each rewrite repeats its line, so the output grows with the square of a line's length. */
export const MAX_LINE_LENGTH = 20_000

export interface ParaphraseOptions extends TextOptions {
  json?: boolean
  /** The project that the paraphraser follows, for worker threads to open. */
  project?: string
}

export const paraphraseFile = (
  paraphraser: Paraphraser,
  path: string,
  { json = false, project, encoding }: ParaphraseOptions,
) =>
  mapLines(
    path,
    { encoding },
    {
      maxLineLength: MAX_LINE_LENGTH,
      inline: (text) => paraphraseLines(paraphraser, text, json),
      worker: 'paraphrase',
      workerData: { json, project, dictionary: loadDictionary().buffer },
    },
  )
