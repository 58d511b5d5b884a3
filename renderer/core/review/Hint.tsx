import { Group, Text } from '@mantine/core'
import { IconBulb } from '@tabler/icons-react'

/** What the engine makes of the item on show. */
export function Hint({ children }: { children: string }) {
  return (
    <Group gap={6} wrap="nowrap" c="dimmed">
      <IconBulb size={16} style={{ flex: 'none' }} />
      <Text size="sm">{children}</Text>
    </Group>
  )
}
