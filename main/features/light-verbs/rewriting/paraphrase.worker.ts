import { workerData } from 'node:worker_threads'
import { openProject } from '../../../core/open'
import { serveTasks } from '../../../core/threads'
import { loadDictionary } from '../../../formats/dictionary'
import { paraphraseLines } from '../../../formats/paraphrase-lines'
import { shippedParaphraser } from '../../../formats/paraphraser'
import { loadCatalog } from '../..'
import { projectParaphraser } from '../model'

const { json, project, dictionary } = workerData as {
  json: boolean
  project?: string
  dictionary: ArrayBufferLike
}
loadDictionary(dictionary)
const paraphraser =
  project === undefined
    ? shippedParaphraser()
    : projectParaphraser(openProject(project, { catalog: await loadCatalog() }))
serveTasks(
  (text: string) => paraphraseLines(paraphraser, text, json),
  (pieces) => pieces.map((piece) => piece.buffer),
)
