import { Anchor, Text } from '@mantine/core'
import { commands } from '../../app/commands'
import { defineMessages, useMessages } from '../../app/language'
import { useSummary } from '../../app/summary'

const messages = defineMessages({
  en: { as: (name: string) => `Answering as ${name}`, change: 'Change name' },
  ja: { as: (name) => `判定者: ${name}`, change: '名前を変更' },
})

/** The name that answers are saved under. In an annotator's own file it is fixed. */
export function AnsweringAs() {
  const t = useMessages(messages)
  const summary = useSummary()
  if (!summary) return null
  return (
    <Text size="sm" c="dimmed" ml="auto">
      {t.as(summary.annotator)}
      {summary.assignee === null && (
        <Anchor component="button" type="button" inherit ml="xs" onClick={commands.preferences}>
          {t.change}
        </Anchor>
      )}
    </Text>
  )
}
