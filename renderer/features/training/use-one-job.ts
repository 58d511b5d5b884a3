import { useIsMutating } from '@tanstack/react-query'
import { useIsRunning, useJob } from '../../app/jobs'

/** A job whose `isRunning` holds on every screen and in every window, whichever one started it. */
export function useOneJob<Input, Output>(
  procedure: Parameters<typeof useIsRunning>[0],
  ...[start, options]: Parameters<typeof useJob<Input, Output>>
) {
  const mutationKey = procedure.mutationKey()
  const { mutate } = useJob(start, { ...options, mutationKey })
  const [isStartedHere, isListed] = [useIsMutating({ mutationKey }) > 0, useIsRunning(procedure)]
  return { start: mutate, isRunning: isStartedHere || isListed }
}
