import { type Analysis, analyzeLines } from '../../formats/analysis-lines'
import { loadDictionary } from '../../formats/dictionary'
import type { TextOptions } from '../../formats/text/stream'
import { mapLines } from './map-lines'

export const MAX_SENTENCE_LENGTH = 10_000_000

export const analyzeFile = (analysis: Analysis, path: string, options: TextOptions) =>
  mapLines(path, options, {
    maxLineLength: MAX_SENTENCE_LENGTH,
    inline: (text) => analyzeLines(analysis, text),
    worker: 'analyze',
    workerData: { analysis, dictionary: loadDictionary().buffer },
  })
