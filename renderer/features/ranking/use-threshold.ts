import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { trpc } from '../../app/api'

/** A ranking's threshold and what passes it. A value that is being tried shows at once, and is kept by `save`. */
export function useThreshold(id: number) {
  const [tried, tryOut] = useState<number>()
  const saved = useQuery(trpc.ranking.decision.queryOptions({ id }))
  const trial = useQuery({
    ...trpc.ranking.decision.queryOptions({ id, tried }),
    placeholderData: keepPreviousData,
  })
  const set = useMutation(
    trpc.ranking.set.mutationOptions({
      async onSettled(_decision, _error, { threshold }) {
        await saved.refetch()
        tryOut((now) => (threshold === undefined || now === threshold ? undefined : now))
      },
    }),
  )
  return {
    query: tried === undefined ? saved : trial,
    tried,
    tryOut,
    save: (threshold: number) => {
      tryOut(threshold)
      set.mutate({ id, threshold })
    },
    reset: () => set.mutate({ id, defaultThreshold: true }),
  }
}

export type ThresholdControl = ReturnType<typeof useThreshold>
