import { keepPreviousData, MutationCache, QueryClient } from '@tanstack/react-query'
import { createTRPCClient, httpLink, splitLink } from '@trpc/client'
import type { inferRouterInputs, inferRouterOutputs } from '@trpc/server'
import { createTRPCOptionsProxy } from '@trpc/tanstack-react-query'
import type { AppRouter } from '../../main/api/types'
import { projectPath } from './location'
import { notifyError } from './notify'

export type Inputs = inferRouterInputs<AppRouter>
export type Outputs = inferRouterOutputs<AppRouter>

const linkTo = (thread: 'read' | 'write') =>
  httpLink({
    url: `./${thread}`,
    methodOverride: 'POST',
    headers: { 'x-project': encodeURIComponent(projectPath ?? '') },
  })

/** Calls the backend directly: `api.corpus.add.mutate(…)`. */
export const api = createTRPCClient<AppRouter>({
  links: [
    splitLink({ condition: ({ type }) => type === 'query', true: linkTo('read'), false: linkTo('write') }),
  ],
})

export const queryClient: QueryClient = new QueryClient({
  defaultOptions: {
    // The backend is on this computer, so being offline changes nothing. `refresh` says when data is old.
    queries: { networkMode: 'always', retry: false, staleTime: Infinity, placeholderData: keepPreviousData },
    mutations: { networkMode: 'always' },
  },
  mutationCache: new MutationCache({
    onSuccess: () => refresh(),
    onError(error, _variables, _context, mutation) {
      if (!mutation.options.onError) notifyError(error)
    },
  }),
})

/** Options for React Query: `useQuery(trpc.corpus.sources.queryOptions())`. */
export const trpc = createTRPCOptionsProxy<AppRouter>({ client: api, queryClient })

let refreshing: 'no' | 'once' | 'again' = 'no'

/** Fetches what is on screen again. Calls made meanwhile add up to one more round, so slow queries never pile up. */
export function refresh(): void {
  if (refreshing !== 'no') return void (refreshing = 'again')
  refreshing = 'once'
  void queryClient.invalidateQueries().finally(() => {
    const isWanted = refreshing === 'again'
    refreshing = 'no'
    if (isWanted) refresh()
  })
}
