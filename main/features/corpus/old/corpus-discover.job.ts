import { defineJob } from '../../../core/job'
import { withProject } from '../../../core/open'
import { discoverPatterns } from '../discovery'

export default defineJob({
  name: 'corpus-discover',
  title: { en: 'Looking for new patterns', ja: '新しいパターンの探索' },
  run: ({ project }: { project: string }, report) => {
    report({ stage: { en: 'Scoring every particle and verb', ja: '格助詞と動詞の組を採点中' } })
    return withProject(project, discoverPatterns)
  },
})
