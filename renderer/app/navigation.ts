import { FEATURES } from '../features'
import { type Screen, SECTIONS } from './feature'
import { useSummary } from './summary'

const sectionOrder = (screen: Screen) => Object.keys(SECTIONS).indexOf(screen.section)

const SCREENS = FEATURES.flatMap(({ screens }) => screens).sort((a, b) => sectionOrder(a) - sectionOrder(b))

/** The screens that this window's project offers; the first is where it opens. */
export function useScreens(): Screen[] {
  const summary = useSummary()
  if (!summary) return []
  return SCREENS.filter(({ shownIn }) => (summary.assignee === null ? shownIn !== 'assignment' : shownIn))
}
