import { Group, Paper, Stack, Text, Title } from '@mantine/core'
import type { ReactNode } from 'react'

interface Headed {
  title: string
  /** One sentence on what this is for. */
  description?: ReactNode
  actions?: ReactNode
  children?: ReactNode
}

function Heading({ title, description, actions, order }: Headed & { order: 1 | 2 }) {
  return (
    <Group justify="space-between" align="flex-start" wrap="nowrap">
      <div>
        <Title order={order} size={order === 1 ? 'h3' : 'h5'}>
          {title}
        </Title>
        {description && (
          <Text size={order === 1 ? 'sm' : 'xs'} c="dimmed" mt={2} className="help">
            {description}
          </Text>
        )}
      </div>
      <Group gap="xs" wrap="nowrap" flex="none">
        {actions}
      </Group>
    </Group>
  )
}

/** The frame of every screen. */
export function Page({ children, ...heading }: Headed) {
  return (
    <Stack maw={1500} mx="auto">
      <Heading {...heading} order={1} />
      <div data-faults />
      {children}
    </Stack>
  )
}

/** A titled part of a screen. */
export function Panel({ children, ...heading }: Headed) {
  return (
    <Paper withBorder p="md" component="section" miw={0}>
      <Stack gap="sm">
        <Heading {...heading} order={2} />
        <div data-faults />
        {children}
      </Stack>
    </Paper>
  )
}
