import { useQuery } from '@tanstack/react-query'
import { trpc } from './api'

/** The open project's name, lists and annotator. Undefined while they load. */
export const useSummary = () => useQuery(trpc.projects.summary.queryOptions()).data

/** The project's samples, of one kind of item or of all, oldest first. */
export const useSamples = (kind?: string) =>
  useSummary()?.lists.filter((list) => list.purpose !== 'assignment' && list.kind === (kind ?? list.kind)) ??
  []
