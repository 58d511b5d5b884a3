import { useQuery } from '@tanstack/react-query'
import type { FigureName } from '../../main/hosts/api/types'
import { trpc } from './api'
import { useLocalize } from './language'

/** Says what some figures mean, in the sentences that the command line prints. */
export function useMeanings() {
  const localize = useLocalize()
  const { data: meanings } = useQuery(trpc.workflows.meanings.queryOptions())
  return (...names: FigureName[]) => (meanings ? names.map((name) => localize(meanings[name])).join(' ') : '')
}
