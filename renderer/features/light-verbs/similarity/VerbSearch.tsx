import { Button, Group, Stack, Text, TextInput } from '@mantine/core'
import { IconSearch } from '@tabler/icons-react'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { type SyntheticEvent, useState } from 'react'
import { trpc } from '../../../app/api'
import { defineMessages, useMessages } from '../../../app/language'

const messages = defineMessages({
  en: {
    label: 'Verb',
    placeholder: 'A verb in any form, such as 感動した',
    find: 'Find similar verbs',
    frequent: 'Frequent in the corpus:',
  },
  ja: {
    label: '動詞',
    placeholder: '活用形でも構いません（例: 感動した）',
    find: '似た動詞を探す',
    frequent: 'コーパスに多い動詞:',
  },
})

export function VerbSearch({ verb, onChoose }: { verb: string; onChoose: (verb: string) => void }) {
  const t = useMessages(messages)
  // What is typed gives way when another verb is chosen, as from the table or the Back button.
  const [draft, setDraft] = useState({ verb, text: verb })
  const text = draft.verb === verb ? draft.text : verb
  const isChoosing = text !== verb || verb === ''
  const { data: suggestions = [] } = useQuery(
    trpc.lightVerbs.similarity.suggestions.queryOptions(
      { start: text },
      {
        enabled: isChoosing,
        placeholderData: keepPreviousData,
      },
    ),
  )
  function choose(chosen: string) {
    setDraft({ verb: chosen, text: chosen })
    onChoose(chosen)
  }
  function submit(event: SyntheticEvent) {
    event.preventDefault()
    choose(text.trim())
  }
  return (
    <Stack gap="xs">
      <Group component="form" role="search" gap="xs" onSubmit={submit}>
        <TextInput
          flex="0 1 360px"
          aria-label={t.label}
          placeholder={t.placeholder}
          leftSection={<IconSearch size={16} />}
          maxLength={200}
          value={text}
          onChange={(event) => setDraft({ verb, text: event.target.value })}
        />
        <Button type="submit">{t.find}</Button>
      </Group>
      {isChoosing && suggestions.length > 0 && (
        <Group gap={6}>
          <Text size="xs" c="dimmed">
            {t.frequent}
          </Text>
          {suggestions.map((suggestion) => (
            <Button
              key={suggestion}
              lang="ja"
              size="compact-sm"
              variant="default"
              fw={400}
              onClick={() => choose(suggestion)}
            >
              {suggestion}
            </Button>
          ))}
        </Group>
      )}
    </Stack>
  )
}
