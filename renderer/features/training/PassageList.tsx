import { Badge, Group, Stack, Text } from '@mantine/core'
import type { Passage } from '../../../main/hosts/api/types'
import { PassageText } from './PassageText'

export interface Line {
  passage: Passage
  tag: string | null
  /** Whether it speaks against the instance's label. */
  isAgainst?: boolean
}

interface Props {
  title: string
  lines: Line[]
  empty?: string
  /** What the tags mean. */
  help?: string
}

/** A few short instances, each with a tag. */
export function PassageList({ title, lines, empty, help }: Props) {
  return (
    <Stack gap={4} role="group" aria-label={title}>
      <Text size="xs" fw={600} c="dimmed">
        {title}
      </Text>
      {lines.map(({ passage, tag, isAgainst }, at) => (
        <Group key={at} gap={8} wrap="nowrap" align="flex-start">
          <Badge flex="none" maw="45%" color={isAgainst ? 'orange' : 'gray'} title={tag ?? undefined}>
            {tag}
          </Badge>
          <Text fz={13} lh={1.5}>
            <PassageText passage={passage} />
          </Text>
        </Group>
      ))}
      {help && lines.length > 0 && (
        <Text size="xs" c="dimmed">
          {help}
        </Text>
      )}
      {lines.length === 0 && (
        <Text size="sm" c="dimmed">
          {empty}
        </Text>
      )}
    </Stack>
  )
}
