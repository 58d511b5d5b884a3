import type { ItemRef } from '../../../core/log/items'
import { openProject } from '../../../core/open'
import { cardOf } from '../../../core/review/kinds'
import { serveTasks } from '../../../core/threads'
import { loadDictionary } from '../../../formats/dictionary'
import { loadCatalog } from '../..'

export default serveTasks(async (setup: { project: string; dictionary: ArrayBufferLike }) => {
  loadDictionary(setup.dictionary)
  const project = openProject(setup.project, { catalog: await loadCatalog() })
  return (items: ItemRef[]) => project.reading(() => items.map((item) => cardOf(project, item)))
})
