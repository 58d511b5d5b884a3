import { encoding, flag, inputFile } from '../../core/inputs'
import { stream } from '../../core/operation'
import { type Analysis, analyzeLines } from '../../formats/analysis-lines'
import { loadDictionary } from '../../formats/dictionary'
import type { TextOptions } from '../../formats/text/stream'
import { mapLines } from './map-lines'

export const MAX_LINE_LENGTH = 10_000_000

const analyzeFile = (analysis: Analysis, path: string, options: TextOptions) =>
  mapLines(path, options, {
    maxLineLength: MAX_LINE_LENGTH,
    inline: (text) => analyzeLines(analysis, text),
    worker: 'analyze',
    workerData: { analysis, dictionary: loadDictionary().buffer },
  })

const input = { file: inputFile.describe('one sentence a line; - for stdin'), encoding }

export default {
  tokenize: stream({
    access: 'none',
    input: {
      ...input,
      details: flag('print JSON Lines with readings, conjugation and every part-of-speech field'),
    },
    run:
      (_, { file, encoding, details }) =>
      (json: boolean) =>
        analyzeFile(details ? 'tokens in detail' : json ? 'tokens as JSON' : 'tokens', file, { encoding }),
    command: {
      name: 'tokenize',
      description: 'split each line into words',
      arguments: ['file'],
      print: (linesAs, out) => out.bytes(linesAs(out.json)),
    },
  }),
  triples: stream({
    access: 'none',
    input,
    run:
      (_, { file, encoding }) =>
      (json: boolean) =>
        analyzeFile(json ? 'triples as JSON' : 'triples', file, { encoding }),
    command: {
      name: 'triples',
      description: 'find the noun, case particle and verb dependencies in each line',
      arguments: ['file'],
      print: (linesAs, out) => out.bytes(linesAs(out.json)),
    },
  }),
}
