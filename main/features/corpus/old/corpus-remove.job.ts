import { defineJob } from '../../../core/job'
import { withProject } from '../../../core/open'
import { sum } from '../../../engine/collections'
import { listSources } from '../sources'
import { tidyCorpus } from '../store/tidy'
import { CorpusWriter } from '../store/writer'

/** Takes sources out of the corpus, with their counts and sentences. Judgments stay. */
export default defineJob({
  name: 'corpus-remove',
  title: { en: 'Removing text', ja: 'テキストの削除' },
  run: ({ project, sources }: { project: string; sources: number[] }) =>
    withProject(project, async (open) => {
      const ids = new Set(sources)
      const going = listSources(open).filter(({ id }) => ids.has(id))
      const writer = new CorpusWriter(open)
      await writer.change(
        [],
        going.map(({ fingerprint }) => fingerprint),
      )
      await tidyCorpus(open, writer)
      return { removed: going.length, sentences: sum(going.map(({ sentences }) => sentences)) }
    }),
})
