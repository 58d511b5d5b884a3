import { existsSync } from 'node:fs'
import { join } from 'node:path'
import importCorpus from '../../features/corpus/old/corpus-import.job'
import { demoPlan } from '../../features/ranking/old/demo-ranking'
import rankTable from '../../features/ranking/old/rank-table.job'
import { addDemoInstances } from '../../features/training/old/demo'
import { packageFile } from '../../formats/package-files'
import { writeAtomically } from '../../formats/temporary-files'
import { defineJob } from '../job'
import { withProject } from '../open'
import { homeFolder } from '../preferences'

/** Makes the demo project, unless it is there already with the user's answers in it. */
export default defineJob({
  name: 'demo',
  title: { en: 'Preparing the demo', ja: 'デモの準備' },
  async run({ path = join(homeFolder(), 'Demo.mekiki') }: { path?: string }, report) {
    if (existsSync(path)) return { path }
    await writeAtomically(path, async (project) => {
      await importCorpus.run({ project, paths: [packageFile('resources/demo/corpus.txt')] }, report)
      await addDemoInstances(project, report)
      await rankTable.run({ project, plan: demoPlan() }, report)
      await withProject(project, (open) => open.setSetting('demo', true))
    })
    return { path }
  },
})
