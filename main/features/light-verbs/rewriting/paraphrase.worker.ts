import { openProject } from '../../../core/open'
import { serveTasks } from '../../../core/threads'
import { loadDictionary } from '../../../formats/dictionary'
import { paraphraseLines } from '../../../formats/paraphrase-lines'
import { shippedParaphraser } from '../../../formats/paraphraser'
import { loadCatalog } from '../..'
import { projectParaphraser } from './paraphraser'

export default serveTasks(
  async ({ json, project, dictionary }: { json: boolean; project?: string; dictionary: ArrayBufferLike }) => {
    loadDictionary(dictionary)
    const paraphraser =
      project === undefined
        ? shippedParaphraser()
        : projectParaphraser(openProject(project, { catalog: await loadCatalog() }))
    return (text: string) => paraphraseLines(paraphraser, text, json)
  },
  (pieces) => pieces.map((piece) => piece.buffer),
)
