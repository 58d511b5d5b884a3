import { FEATURES } from '../features'
import type { Screen } from './feature'
import { keysOf } from './records'
import { useSummary } from './summary'
import { WORKFLOWS } from './workflows'

const SCREENS = FEATURES.flatMap(({ screens }) => screens)

export const HOME = 'home'

/** Every screen that this window's file can show. The first is where it opens. */
export function useScreens(): Screen[] {
  const summary = useSummary()
  if (!summary) return []
  if (summary.assignee !== null) return SCREENS.filter(({ shownIn }) => shownIn)
  const order = [...summary.workflows.map(({ name }) => name), ...keysOf(WORKFLOWS), 'project']
  const placeOf = ({ id, section }: Screen) => (id === HOME ? -1 : order.indexOf(section))
  return SCREENS.filter(({ shownIn }) => shownIn !== 'assignment').sort((a, b) => placeOf(a) - placeOf(b))
}

/** Those in the navigation: the steps of the project's jobs, and of the job whose screen is open. */
export function useListedScreens(current: Screen | undefined): Screen[] {
  const summary = useSummary()
  const listed = ['project', current?.section, ...(summary?.workflows.map(({ name }) => name) ?? [])]
  return useScreens().filter(({ section }) => summary?.assignee !== null || listed.includes(section))
}
