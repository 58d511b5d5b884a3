import { Button, Group, Stack, Text } from '@mantine/core'
import { IconCheck, IconQuestionMark, IconX } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import type { ItemRef } from '../../../../main/hosts/api/types'
import { api, trpc } from '../../../app/api'
import { defineMessages, useLocalize, useMessages } from '../../../app/language'
import { wordsOf } from '../../../app/notify'
import { TextPrompt } from '../../../components/TextPrompt'
import { describeAnswer } from '../../../core/review/cards'

const messages = defineMessages({
  en: {
    answered: 'Your answers on other forms',
    type: 'A phrase that means the same',
    help: 'Type the phrase or its form (させる, してみる, すぐに+する) and press Enter, or Tab to one below. Esc closes.',
  },
  ja: {
    answered: '他の形式への回答',
    type: '同じ意味になる言い方',
    help: '句または形式（させる、してみる、すぐに+する）を入力して Enter、または Tab で下から選びます。Esc で閉じます。',
  },
})

const MARKS = { yes: [IconCheck, 'teal'], no: [IconX, 'red'], unsure: [IconQuestionMark, 'gray'] } as const

/** The candidate's key starts the key of each of its items. */
const candidateKeyOf = (item: ItemRef) => item.key.split('\t', 3).join('\t')

function useOtherForms(item: ItemRef) {
  const options = trpc.lightVerbs.judging.forms.queryOptions(
    { key: candidateKeyOf(item) },
    { placeholderData: undefined },
  )
  return useQuery(options).data?.filter(({ key }) => key !== item.key) ?? []
}

/** What this annotator has said of the candidate's other forms; each can be opened and changed. */
export function AnsweredForms({
  item,
  shown,
  show,
}: {
  item: ItemRef
  shown: readonly { key: string }[]
  show: (item: ItemRef) => void
}) {
  const t = useMessages(messages)
  const localize = useLocalize()
  const answered = useOtherForms(item).filter(
    ({ key, verdict }) => verdict !== null && !shown.some((line) => line.key === key),
  )
  if (answered.length === 0) return null
  return (
    <Group gap={6} role="group" aria-label={t.answered}>
      <Text size="sm" c="dimmed">
        {t.answered}
      </Text>
      {answered.map(({ key, phrase, verdict }) => {
        const [Icon, color] = MARKS[verdict as keyof typeof MARKS]
        const label = localize(describeAnswer(item.kind, { verdict: verdict!, value: null }))
        const mark = <Icon size={14} role="img" aria-label={label} />
        return (
          <Button
            key={key}
            size="compact-sm"
            variant="light"
            color={color}
            leftSection={mark}
            onClick={() => show({ kind: item.kind, key })}
          >
            {phrase}
          </Button>
        )
      })}
    </Group>
  )
}

interface PickerProps {
  item: ItemRef
  onPick: (key: string) => void
  onClose: () => void
}

export function FormPicker({ item, onPick, onClose }: PickerProps) {
  const t = useMessages(messages)
  const localize = useLocalize()
  const [typed, setTyped] = useState('')
  const [error, setError] = useState<unknown>()
  const offered = useOtherForms(item).filter(
    ({ verdict, form, phrase }) => verdict !== 'yes' && `${form} ${phrase}`.includes(typed.trim()),
  )
  return (
    <Stack gap="xs">
      <TextPrompt
        label={t.type}
        description={t.help}
        error={error !== undefined && localize(wordsOf(error))}
        maxLength={200}
        onChange={(event) => setTyped(event.target.value)}
        onEnter={(text) => {
          if (text === '') return onClose()
          api.lightVerbs.judging.readTypedForm.query({ key: item.key, typed: text }).then(onPick, setError)
        }}
        onEscape={onClose}
      />
      <Group gap={4}>
        {offered.map(({ key, phrase, gloss }) => (
          <Button
            key={key}
            size="compact-xs"
            variant="default"
            fw={400}
            title={gloss ? localize(gloss) : undefined}
            onClick={() => onPick(key)}
            onKeyDown={(event) => event.key === 'Escape' && onClose()}
          >
            {phrase}
          </Button>
        ))}
      </Group>
    </Stack>
  )
}
