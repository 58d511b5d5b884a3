import { Autocomplete, Button, Group, Paper } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import { trpc } from '../../app/api'
import { defineMessages, useMessages } from '../../app/language'
import { changePreferences } from '../../app/preferences'
import { useSummary } from '../../app/summary'
import { Loading } from '../../components/Loaded'

const messages = defineMessages({
  en: {
    name: 'Your name',
    help: 'Your answers are saved under it, so that they can be told from those of others. If you have answered here before, use the same name.',
    start: 'Start',
  },
  ja: {
    name: 'あなたの名前',
    help: '回答はこの名前で保存し、ほかの人の回答と区別します。以前に回答したことがあれば、同じ名前にしてください。',
    start: '始める',
  },
})

function NameForm() {
  const t = useMessages(messages)
  const [name, setName] = useState('')
  const { data: known = [] } = useQuery(trpc.answers.annotators.queryOptions())
  return (
    <Paper
      withBorder
      p="lg"
      maw={560}
      component="form"
      onSubmit={(event) => {
        event.preventDefault()
        changePreferences({ annotator: name })
      }}
    >
      <Group align="flex-end" wrap="nowrap">
        <Autocomplete
          flex={1}
          autoFocus
          data-autofocus
          label={t.name}
          description={t.help}
          maxLength={100}
          data={known}
          value={name}
          onChange={setName}
        />
        <Button type="submit" disabled={name.trim() === ''}>
          {t.start}
        </Button>
      </Group>
    </Paper>
  )
}

/** Shows what takes answers only once the person has said who they are. */
export function Named({ children }: { children: (annotator: string) => ReactNode }) {
  const summary = useSummary()
  if (!summary) return <Loading />
  return summary.isNamed ? children(summary.annotator) : <NameForm />
}
