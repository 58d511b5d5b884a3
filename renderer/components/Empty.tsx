import { Group, Stack, Text, ThemeIcon } from '@mantine/core'
import type { Icon } from '@tabler/icons-react'
import type { ReactNode } from 'react'

interface Props {
  icon: Icon
  title: string
  /** Why there is nothing, and what to do about it. */
  description?: ReactNode
  /** The buttons that do it. */
  children?: ReactNode
}

export function Empty({ icon: Icon, title, description, children }: Props) {
  return (
    <Stack align="center" ta="center" gap="xs" py={56} maw={520} mx="auto">
      <ThemeIcon size={52} radius="xl" variant="light">
        <Icon size={28} stroke={1.5} />
      </ThemeIcon>
      <Text fw={600}>{title}</Text>
      <Text size="sm" c="dimmed" className="help">
        {description}
      </Text>
      <Group justify="center" gap="xs" mt="xs">
        {children}
      </Group>
    </Stack>
  )
}
