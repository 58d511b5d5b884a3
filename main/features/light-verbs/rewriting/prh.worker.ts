import { openProject } from '../../../core/open'
import { serveTasks } from '../../../core/threads'
import { loadDictionary } from '../../../formats/dictionary'
import { loadCatalog } from '../..'
import { rulesWriter } from './prh'

export default serveTasks(
  async ({ project, dictionary }: { project: string; dictionary: ArrayBufferLike }) => {
    loadDictionary(dictionary)
    return rulesWriter(openProject(project, { catalog: await loadCatalog() }))
  },
)
