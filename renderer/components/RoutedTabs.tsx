import { Box, Tabs } from '@mantine/core'
import type { ReactNode } from 'react'
import { useParameter } from '../app/location'
import { keysOf } from '../app/records'

interface Props<Id extends string> {
  titles: Record<Id, string>
  panels: Record<NoInfer<Id>, ReactNode>
  /** Shown at the far end of the row of tabs. */
  aside?: ReactNode
  /** The route's name for the choice. */
  parameter?: string
}

/** Tabs whose choice is kept in the route, so that a link can open one. */
export function RoutedTabs<Id extends string>({ titles, panels, aside, parameter = 'tab' }: Props<Id>) {
  const ids = keysOf(titles)
  const [tab, setTab] = useParameter<Id>(parameter, ids[0]!)
  return (
    <Tabs value={ids.includes(tab) ? tab : ids[0]} onChange={setTab} pos="relative" mt={-8}>
      <Tabs.List mb="sm">
        {ids.map((id) => (
          <Tabs.Tab key={id} value={id}>
            {titles[id]}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      {aside && (
        <Box pos="absolute" right={0} top={8} maw="50%">
          {aside}
        </Box>
      )}
      {ids.map((id) => (
        <Tabs.Panel key={id} value={id}>
          {panels[id]}
        </Tabs.Panel>
      ))}
    </Tabs>
  )
}
