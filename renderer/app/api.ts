import { keepPreviousData, MutationCache, QueryClient } from '@tanstack/react-query'
import { createTRPCClient, httpLink, splitLink } from '@trpc/client'
import type { inferRouterInputs, inferRouterOutputs } from '@trpc/server'
import { createTRPCOptionsProxy } from '@trpc/tanstack-react-query'
import type { AppRouter } from '../../main/hosts/api/types'
import { createProjectStore, opening } from './location'
import { beginWork, notifyError } from './notify'

export type Inputs = inferRouterInputs<AppRouter>
export type Outputs = inferRouterOutputs<AppRouter>

/** Once the window has gone on to another project a call never ends, or what follows it would act on that one. */
async function fetchInProject(url: RequestInfo | URL, request?: RequestInit) {
  const askedIn = opening.get()
  const headers = { 'content-type': 'application/json', 'x-project': encodeURIComponent(askedIn.path ?? '') }
  const response = await fetch(url, { ...request, headers })
  const body: unknown = await response.json()
  if (opening.get() !== askedIn) await new Promise(() => {})
  return { ok: response.ok, json: async () => body }
}

const linkTo = (thread: 'read' | 'write') =>
  httpLink({ url: `./${thread}`, methodOverride: 'POST', fetch: fetchInProject })

/** Calls the backend directly: `api.corpus.add.mutate(…)`. */
export const api = createTRPCClient<AppRouter>({
  links: [
    splitLink({ condition: ({ type }) => type === 'query', true: linkTo('read'), false: linkTo('write') }),
  ],
})

const causes = new WeakMap<object, Element | null>()

export const queryClient: QueryClient = new QueryClient({
  defaultOptions: {
    // The backend is on this computer, so being offline changes nothing. `refresh` says when data is old.
    queries: { networkMode: 'always', retry: false, staleTime: Infinity, placeholderData: keepPreviousData },
    mutations: { networkMode: 'always' },
  },
  mutationCache: new MutationCache({
    onMutate: (_variables, mutation) => void causes.set(mutation, beginWork()),
    onSuccess: () => refresh(),
    onError(error, _variables, _context, mutation) {
      if (!mutation.options.onError) notifyError(error, causes.get(mutation))
    },
  }),
})

opening.subscribe(() => queryClient.clear())

/** Options for React Query: `useQuery(trpc.corpus.sources.queryOptions())`. */
export const trpc = createTRPCOptionsProxy<AppRouter>({ client: api, queryClient })

const refreshing = createProjectStore<'no' | 'once' | 'again'>('no')

/** Fetches what is on screen again. Calls made meanwhile add up to one more round, so slow queries never pile up. */
export function refresh(): void {
  if (refreshing.get() !== 'no') return refreshing.set('again')
  // React Query does not restart a query's first fetch, which may have read the project before the change.
  const firstFetches = queryClient.isFetching({
    type: 'active',
    predicate: (query) => query.state.data === undefined && !query.isStatic(),
  })
  refreshing.set(firstFetches > 0 ? 'again' : 'once')
  void queryClient.invalidateQueries().finally(() => {
    const isWanted = refreshing.get() === 'again'
    refreshing.set('no')
    if (isWanted) refresh()
  })
}
