import { basename } from 'node:path'
import { readThesaurus } from '../../formats/instances/thesaurus'
import { saveThesaurus } from '../../project/instances/thesaurus'
import { withProject } from '../../project/open'
import { defineJob } from '../job'

export default defineJob({
  name: 'instances-thesaurus',
  title: { en: 'Import a thesaurus', ja: 'シソーラスの読み込み' },
  async run({ project: path, file, encoding }: { project: string; file: string; encoding?: string }) {
    const thesaurus = await readThesaurus(file, { encoding })
    await withProject(path, (project) => saveThesaurus(project, basename(file), thesaurus), { create: true })
    return { words: thesaurus.size }
  },
})
