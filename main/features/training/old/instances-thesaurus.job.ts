import { basename } from 'node:path'
import { defineJob } from '../../../core/job'
import { withProject } from '../../../core/open'
import { readThesaurus } from '../../../formats/instances/thesaurus'
import { saveThesaurus } from '../data/thesaurus'

export default defineJob({
  name: 'instances-thesaurus',
  title: { en: 'Import a thesaurus', ja: 'シソーラスの読み込み' },
  async run({ project: path, file, encoding }: { project: string; file: string; encoding?: string }) {
    const thesaurus = await readThesaurus(file, { encoding })
    await withProject(path, (project) => saveThesaurus(project, basename(file), thesaurus), { create: true })
    return { words: thesaurus.size }
  },
})
