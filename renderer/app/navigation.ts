import { useQuery } from '@tanstack/react-query'
import { trpc } from './api'
import { type Screen, SECTIONS } from './screen'

const sectionOrder = (screen: Screen) => Object.keys(SECTIONS).indexOf(screen.section)

const SCREENS = Object.values(
  import.meta.glob<Screen[]>('../*/screens.ts', { eager: true, import: 'default' }),
)
  .flat()
  .sort((a, b) => sectionOrder(a) - sectionOrder(b) || a.order - b.order)

/** The screens that this window's project offers; the first is where it opens. */
export function useScreens(): Screen[] {
  const { data: summary } = useQuery(trpc.projects.summary.queryOptions())
  if (!summary) return []
  return SCREENS.filter(({ shownIn }) => (summary.assignee === null ? shownIn !== 'assignment' : shownIn))
}
