import { Group, Text } from '@mantine/core'
import type { InstanceContent } from '../../../main/hosts/api/types'
import { PassageText } from './PassageText'

const LONG_TEXT = 160

/** The question, where the instance is from, and its text. */
export function InstanceHeading({ question, content }: { question: string; content: InstanceContent }) {
  const { id, word, domain, text } = content
  return (
    <div>
      <Group justify="space-between" wrap="nowrap" mb={4}>
        <Text size="sm" c="dimmed">
          {question}
        </Text>
        <Text size="xs" c="dimmed" truncate>
          {[word, domain, id].filter(Boolean).join(' · ')}
        </Text>
      </Group>
      <Text fz={text.length > LONG_TEXT ? 15 : 20} c="bright" style={{ whiteSpace: 'pre-line' }}>
        <PassageText passage={content} />
      </Text>
    </div>
  )
}
