import { queryClient, trpc } from '../../app/api'
import { firstView } from '../../components/table-view'

/** About a screenful. A project opens onto two such tables, and each row more delays that. */
export const FIRST_ROWS = 25
export const FIRST_VIEW = firstView('count', { descending: true, limit: FIRST_ROWS })

/** Reads what a project opens onto while its window is still being drawn. */
export function prefetchCorpus(): void {
  void queryClient.prefetchQuery(trpc.corpus.overview.queryOptions())
  void queryClient.fetchQuery(trpc.corpus.candidates.queryOptions(FIRST_VIEW)).then(
    ({ rows: [first] }) => first && queryClient.prefetchQuery(examplesOptions(first)),
    // The screen shows the fault.
    () => {},
  )
}

export const examplesOptions = ({ n, c, v }: { n: string; c: string; v: string }) =>
  trpc.corpus.examples.queryOptions({ n, c, v })
