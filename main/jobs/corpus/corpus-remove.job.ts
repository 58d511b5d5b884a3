import { sum } from '../../engine/collections'
import { listSources } from '../../project/corpus/sources'
import { tidyCorpus } from '../../project/corpus/tidy'
import { CorpusWriter } from '../../project/corpus/writer'
import { withProject } from '../../project/open'
import { defineJob } from '../job'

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
