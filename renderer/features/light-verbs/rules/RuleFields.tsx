import {
  ActionIcon,
  Group,
  MultiSelect,
  Paper,
  SimpleGrid,
  Stack,
  TagsInput,
  type TagsInputProps,
  Text,
} from '@mantine/core'
import { useWindowEvent } from '@mantine/hooks'
import { IconArrowUp, IconTrash } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { useEffect, useEffectEvent, useRef } from 'react'
import { trpc } from '../../../app/api'
import { defineMessages, useMessages } from '../../../app/language'
import { type PatternRow, type Reading, shared } from './parts'

export type Rule = PatternRow['rules'][number]

const SEPARATORS = [' ', '　', ',', '、']

/** A separator that an input method wrote comes with no key press, so the field has not split at it. */
const split = (tags: string[]) => [...new Set(tags.flatMap((tag) => tag.split(/[\s,，、]/)).filter(Boolean))]

const messages = defineMessages({
  en: {
    forms: 'Forms, best first',
    arguable: 'Arguable forms (asked, never proposed)',
    nouns: 'Nouns',
    classes: 'Noun classes',
    rule: (number: number) => `Rule ${number}`,
    up: (number: number) => `Move rule ${number} up`,
    remove: (number: number) => `Remove rule ${number}`,
  },
  ja: {
    forms: '形式（よいものから）',
    arguable: '判断が分かれる形式（提案しない）',
    nouns: '名詞',
    classes: '名詞クラス',
    rule: (number) => `規則 ${number}`,
    up: (number) => `規則 ${number} を上へ`,
    remove: (number) => `規則 ${number} を削除`,
  },
})

/** A list of words. What is typed and not yet entered becomes a word too on Back or a reload, as it does on leaving the field. */
function WordsInput({
  value,
  onChange,
  ...props
}: Omit<TagsInputProps, 'value'> & { value: readonly string[]; onChange: (words: string[]) => void }) {
  const typed = useRef('')
  const keep = () => {
    if (typed.current.trim()) onChange(split([...value, typed.current]))
  }
  useWindowEvent('pagehide', keep)
  const keepOnLeaving = useEffectEvent(keep)
  useEffect(() => () => keepOnLeaving(), [])
  return (
    <TagsInput
      size="xs"
      splitChars={SEPARATORS}
      openOnFocus={false}
      value={[...value]}
      onChange={(words) => onChange(split(words))}
      onSearchChange={(text) => (typed.current = text)}
      {...props}
    />
  )
}

export function ReadingFields({
  reading,
  onChange,
}: {
  reading: Reading
  onChange: (change: Partial<Reading>) => void
}) {
  const t = { ...useMessages(shared), ...useMessages(messages) }
  const offered = useQuery(trpc.lightVerbs.lexicon.forms.queryOptions()).data?.map(({ form }) => form)

  return (
    <>
      <WordsInput
        data={offered}
        label={t.forms}
        placeholder={reading.forms.length === 0 ? t.noForm : undefined}
        value={reading.forms}
        onChange={(forms) => onChange({ forms })}
      />
      <WordsInput
        data={offered}
        label={t.arguable}
        value={reading.arguable}
        onChange={(arguable) => onChange({ arguable })}
      />
    </>
  )
}

interface Props {
  rule: Rule
  number: number
  onChange: (change: Partial<Rule>) => void
  onMoveUp: () => void
  onRemove: () => void
}

export function RuleFields({ rule, number, onChange, onMoveUp, onRemove }: Props) {
  const t = useMessages(messages)
  const classes = useQuery(trpc.lightVerbs.lexicon.classes.queryOptions()).data ?? []
  const typical = new Map(classes.map(({ name, typical: nouns }) => [name, nouns.join(' ')]))
  return (
    <Paper withBorder p="xs" role="group" aria-label={t.rule(number)}>
      <Group gap="xs" wrap="nowrap" align="flex-start">
        <SimpleGrid cols={2} spacing="xs" verticalSpacing={4} flex={1}>
          <WordsInput label={t.nouns} value={rule.nouns} onChange={(nouns) => onChange({ nouns })} />
          <MultiSelect
            size="xs"
            label={t.classes}
            searchable
            openOnFocus={false}
            data={[...typical.keys()]}
            value={[...rule.classes]}
            onChange={(names) => onChange({ classes: names })}
            renderOption={({ option }) => (
              <span>
                {option.label}{' '}
                <Text span size="xs" c="dimmed">
                  {typical.get(option.value)}
                </Text>
              </span>
            )}
          />
          <ReadingFields reading={rule} onChange={onChange} />
        </SimpleGrid>
        <Stack gap={4}>
          <ActionIcon
            variant="subtle"
            color="gray"
            aria-label={t.up(number)}
            disabled={number === 1}
            onClick={onMoveUp}
          >
            <IconArrowUp size={16} />
          </ActionIcon>
          <ActionIcon variant="subtle" color="gray" aria-label={t.remove(number)} onClick={onRemove}>
            <IconTrash size={16} />
          </ActionIcon>
        </Stack>
      </Group>
    </Paper>
  )
}
