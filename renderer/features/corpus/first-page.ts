import { trpc } from '../../app/api'
import { firstView } from '../../components/table-view'

/** About a screenful. The screen has two such tables, and each row more delays it. */
export const FIRST_ROWS = 25
export const FIRST_VIEW = firstView('count', { descending: true, limit: FIRST_ROWS })

export const examplesOptions = ({ n, c, v }: { n: string; c: string; v: string }) =>
  trpc.corpus.examples.queryOptions({ n, c, v })
