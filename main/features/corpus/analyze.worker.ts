import { serveTasks } from '../../core/threads'
import { type Analysis, analyzeLines } from '../../formats/analysis-lines'
import { loadDictionary } from '../../formats/dictionary'

export default serveTasks(
  ({ analysis, dictionary }: { analysis: Analysis; dictionary: ArrayBufferLike }) => {
    loadDictionary(dictionary)
    return (text: string) => analyzeLines(analysis, text)
  },
  (pieces) => pieces.map((piece) => piece.buffer),
)
