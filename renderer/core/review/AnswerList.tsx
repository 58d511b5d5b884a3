import { Badge, Group, Text } from '@mantine/core'
import type { CommentedAnswer } from '../../../main/hosts/api/types'
import { useLocalize } from '../../app/language'
import { describeAnswer } from './cards'

/** Answers on the item on show, with their comments. */
export function AnswerList({
  title,
  kind,
  answers,
  color,
}: {
  title: string
  kind: string
  answers: CommentedAnswer[]
  color?: string
}) {
  const localize = useLocalize()
  if (answers.length === 0) return null
  return (
    <Group gap="xs" role="group" aria-label={title}>
      <Text size="sm" c="dimmed">
        {title}
      </Text>
      {answers.map((answer, index) => (
        <Group key={index} gap={6}>
          <Badge size="lg" color={color}>
            {localize(describeAnswer(kind, answer))}
          </Badge>
          {answer.comment && <Text size="sm">“{answer.comment}”</Text>}
        </Group>
      ))}
    </Group>
  )
}
