import { Box, Tabs } from '@mantine/core'
import type { ReactNode } from 'react'
import { useParameter } from '../app/location'

interface Props<Id extends string> {
  titles: Record<Id, string>
  panels: Record<NoInfer<Id>, ReactNode>
  /** Shown at the far end of the row of tabs. */
  aside?: ReactNode
}

/** Tabs whose choice is the route's `tab`, so that a link can open one. */
export function RoutedTabs<Id extends string>({ titles, panels, aside }: Props<Id>) {
  const ids = Object.keys(titles) as Id[]
  const [tab, setTab] = useParameter<Id>('tab', ids[0]!)
  return (
    <Tabs value={ids.includes(tab) ? tab : ids[0]} onChange={setTab} pos="relative">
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
