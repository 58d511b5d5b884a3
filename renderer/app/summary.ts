import { queryOptions, useQuery } from '@tanstack/react-query'
import { api, queryClient, trpc } from './api'

/** Opens this window's project, once, and has its summary ready. */
export const openingOptions = queryOptions({
  queryKey: ['open'],
  async queryFn() {
    const { isUnfinished, ...summary } = await api.projects.open.mutate()
    queryClient.setQueryData(trpc.projects.summary.queryKey(), summary)
    if (isUnfinished) await api.projects.sweep.mutate({})

    return true
  },
  staleTime: 'static',
})

/** The open project's name, lists and annotator. Undefined while they load. */
export const useSummary = () => useQuery(trpc.projects.summary.queryOptions()).data

/** The project's samples, of one kind of item or of all, oldest first. */
export const useSamples = (kind?: string) =>
  useSummary()?.lists.filter((list) => list.purpose !== 'assignment' && list.kind === (kind ?? list.kind)) ??
  []
