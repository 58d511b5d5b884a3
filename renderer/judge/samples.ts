import { useQuery } from '@tanstack/react-query'
import { trpc } from '../app/api'

/** The project's samples of paraphrases, oldest first. */
export function useSamples() {
  const lists = useQuery(trpc.projects.summary.queryOptions()).data?.lists ?? []
  return lists.filter(({ kind, purpose }) => kind === 'paraphrase' && purpose !== 'assignment')
}
