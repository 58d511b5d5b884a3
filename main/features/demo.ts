import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { newFile } from '../core/inputs'
import { withProject } from '../core/open'
import { type Context, job } from '../core/operation'
import { perform } from '../core/perform'
import { homeFolder } from '../core/preferences'
import { declareQuestions } from '../core/questions/history'
import { templateNamed } from '../core/questions/templates'
import type { Localized } from '../engine/user-error'
import { packageFile } from '../formats/package-files'
import { writeAtomically } from '../formats/temporary-files'
import corpus from './corpus/operations'
import pairs from './pairs/operations'
import ranking from './ranking/operations'
import data from './training/data/operations'
import { analyse } from './training/models/analyse'

const TEST_SIZE = 30

async function makeDemo({ loadCatalog, report }: Context, path: string, language: keyof Localized) {
  await writeAtomically(path, async (projectPath) => {
    const host = { projectPath, loadCatalog, report }
    await perform(corpus.add, { files: [packageFile('resources/demo/corpus.txt')] }, host)
    await perform(data.data.add, { file: packageFile('resources/demo/instances.csv') }, host)
    await perform(data.data.lock, { size: TEST_SIZE }, host)
    await perform(pairs.add, { files: [packageFile('resources/demo/pairs.csv')] }, host)
    await perform(ranking.rankDemo, {}, host)
    await withProject(projectPath, { catalog: await loadCatalog() }, async (project) => {
      await analyse(project, 0, report)
      declareQuestions(project, templateNamed('meaning-fluency', language).questions)
      project.setSetting('demo', true)
    })
  })
}

export default {
  make: job({
    title: { en: 'Preparing the demo', ja: 'デモの準備' },
    access: 'none',
    input: {
      path: newFile.optional().describe("a file that does not exist yet (default: the windows' demo)"),
      language: z.enum(['en', 'ja']).default('en').describe('the language of the questions about its pairs'),
    },
    async run(context, { path = join(homeFolder(), 'Demo.mekiki'), language }) {
      // The windows' demo may be there already, with the user's answers in it.
      if (!existsSync(path)) await makeDemo(context, path, language)
      return { path }
    },
    command: {
      name: 'demo',
      description: 'make a project of model-written sample data',
      arguments: ['path'],
    },
  }),
}
