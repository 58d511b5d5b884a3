import { Group, Pagination, Stack } from '@mantine/core'
import { useState } from 'react'
import { useMessages } from '../../../app/language'
import { KeyButton } from '../../../components/KeyButton'
import { SuggestionCard } from './SuggestionCard'
import { type Choices, type Suggestion, withAccepted, withKept } from './choices'
import { TRY_KEYS } from './keys'

const PAGE_SIZE = 30

interface Props {
  suggestions: Suggestion[]
  choices: Choices
  onChange: (choices: Choices) => void
}

/** The constructions found, with the keys that walk through them. */
export function Suggestions({ suggestions, choices, onChange }: Props) {
  const listName = useMessages({ en: 'Constructions found', ja: '見つかった構文' })
  const [wanted, setCurrent] = useState(0)
  const index = Math.max(0, Math.min(wanted, suggestions.length - 1))
  const current = suggestions[index]!
  const page = Math.floor(index / PAGE_SIZE)

  const choose = (suggestion: Suggestion, rewrite: Suggestion['accepted']) =>
    onChange(
      rewrite
        ? withAccepted(choices, suggestions, [[suggestion, rewrite]])
        : withKept(choices, suggestion.id),
    )
  const decide = (rewrite: Suggestion['accepted']) => {
    choose(current, rewrite)
    const next = suggestions.findIndex(({ rewrites }, at) => at > index && rewrites.length > 0)
    if (next >= 0) setCurrent(next)
  }
  const otherForm = () => {
    const { rewrites, accepted } = current
    choose(current, rewrites[(rewrites.indexOf(accepted ?? rewrites[0]!) + 1) % rewrites.length])
  }

  return (
    <>
      <Group gap={6}>
        <KeyButton
          size="xs"
          action={TRY_KEYS.accept}
          onPress={() => decide(current.accepted ?? current.rewrites[0])}
        />
        <KeyButton size="xs" action={TRY_KEYS.keep} onPress={() => decide(undefined)} />
        <KeyButton
          size="xs"
          action={TRY_KEYS.other}
          onPress={otherForm}
          disabled={current.rewrites.length < 2}
        />
        <KeyButton size="xs" action={TRY_KEYS.previous} onPress={() => setCurrent(index - 1)} />
        <KeyButton size="xs" action={TRY_KEYS.next} onPress={() => setCurrent(index + 1)} />
      </Group>
      <Stack
        component="ul"
        gap="xs"
        m={0}
        p={0}
        mah="calc(100vh - 280px)"
        tabIndex={0}
        aria-label={listName}
        style={{ overflowY: 'auto', listStyle: 'none' }}
      >
        {suggestions.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE).map((suggestion, at) => (
          <SuggestionCard
            key={suggestion.id}
            suggestion={suggestion}
            isCurrent={suggestion === current}
            onSelect={() => setCurrent(page * PAGE_SIZE + at)}
            onChoose={(rewrite) => choose(suggestion, rewrite)}
          />
        ))}
      </Stack>
      <Pagination
        size="xs"
        hideWithOnePage
        withControls={false}
        total={Math.ceil(suggestions.length / PAGE_SIZE)}
        value={page + 1}
        onChange={(chosen) => setCurrent((chosen - 1) * PAGE_SIZE)}
      />
    </>
  )
}
