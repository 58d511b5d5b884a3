import { Badge, Group, Text } from '@mantine/core'
import type { CommentedAnswer } from '../../../main/hosts/api/types'
import { useLocalize } from '../../app/language'
import { describeAnswer } from './cards'

/** Answers on the item on show, with their comments. */
export function Remarks({
  title,
  kind,
  remarks,
  color,
}: {
  title: string
  kind: string
  remarks: CommentedAnswer[]
  color?: string
}) {
  const localize = useLocalize()
  if (remarks.length === 0) return null
  return (
    <Group gap="xs" role="group" aria-label={title}>
      <Text size="sm" c="dimmed">
        {title}
      </Text>
      {remarks.map((remark, index) => (
        <Group key={index} gap={6}>
          <Badge size="lg" color={color}>
            {localize(describeAnswer(kind, remark))}
          </Badge>
          {remark.comment && <Text size="sm">“{remark.comment}”</Text>}
        </Group>
      ))}
    </Group>
  )
}
