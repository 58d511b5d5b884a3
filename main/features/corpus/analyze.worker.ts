import { workerData } from 'node:worker_threads'
import { serveTasks } from '../../core/threads'
import { type Analysis, analyzeLines } from '../../formats/analysis-lines'
import { loadDictionary } from '../../formats/dictionary'

const { analysis, dictionary } = workerData as { analysis: Analysis; dictionary: ArrayBufferLike }
loadDictionary(dictionary)
serveTasks(
  (text: string) => analyzeLines(analysis, text),
  (pieces) => pieces.map((piece) => piece.buffer),
)
