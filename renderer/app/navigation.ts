import { type Screen, SECTIONS } from './screen'
import { useSummary } from './summary'

const sectionOrder = (screen: Screen) => Object.keys(SECTIONS).indexOf(screen.section)

const SCREENS = Object.values(
  import.meta.glob<Screen[]>('../**/screens.ts', { eager: true, import: 'default' }),
)
  .flat()
  .sort((a, b) => sectionOrder(a) - sectionOrder(b) || a.order - b.order)

/** The screens that this window's project offers; the first is where it opens. */
export function useScreens(): Screen[] {
  const summary = useSummary()
  if (!summary) return []
  return SCREENS.filter(({ shownIn }) => (summary.assignee === null ? shownIn !== 'assignment' : shownIn))
}
