import { Badge, Checkbox, Group, Paper, Stack, Text } from '@mantine/core'
import { useEffect, useRef } from 'react'
import { formatPercent } from '../../../app/format'
import { defineMessages, useLocalize, useMessages } from '../../../app/language'
import { Marked } from '../../../components/Marked'
import type { Suggestion } from './choices'

const messages = defineMessages({
  en: {
    score: 'The chance that this rewritten sentence is right',
    why: (reason: string) => `Why: ${reason}.`,
    blocked: (phrase: string, obstacle: string) => `It can mean ${phrase}, but not here: ${obstacle}.`,
    literal: (reason: string) => `No plain verb says the same: ${reason}.`,
  },
  ja: {
    score: '書き換えた文が正しい確率',
    why: (reason) => `理由: ${reason}。`,
    blocked: (phrase, obstacle) => `「${phrase}」と言い換えられる表現ですが、${obstacle}。`,
    literal: (reason) => `同じ意味の動詞がありません。${reason}。`,
  },
})

const CONTEXT = 14

/** A rewrite with a little of its sentence on each side: the whole sentence stands above it. */
function Excerpt({ rewrite: { text, edits } }: { rewrite: Suggestion['rewrites'][number] }) {
  const characters = Array.from(text)
  const from = Math.max(0, edits[0]!.newStart - CONTEXT)
  const to = edits.at(-1)!.newEnd + CONTEXT
  const spans = edits.map(({ newStart, newEnd }) => ({ start: newStart - from, end: newEnd - from }))
  return (
    <>
      {from > 0 && '…'}
      <Marked text={characters.slice(from, to).join('')} spans={spans} tone="after" />
      {to < characters.length && '…'}
    </>
  )
}

interface Props {
  suggestion: Suggestion
  isCurrent: boolean
  onSelect: () => void
  /** Undefined keeps the original. */
  onChoose: (rewrite: Suggestion['accepted']) => void
}

export function SuggestionCard({ suggestion, isCurrent, onSelect, onChoose }: Props) {
  const t = useMessages(messages)
  const localize = useLocalize()
  const { sentence, span, rewrites, accepted, reason, obstacle, phrases } = suggestion
  const card = useRef<HTMLLIElement>(null)
  useEffect(() => {
    if (isCurrent) card.current?.scrollIntoView({ block: 'nearest' })
  }, [isCurrent])
  const changed = (accepted ?? rewrites[0])?.edits ?? [{ start: span[0], end: span[1] }]
  const refusal = obstacle ? t.blocked(phrases[0]!, localize(obstacle)) : t.literal(localize(reason))
  return (
    <Paper
      ref={card}
      component="li"
      withBorder
      p="xs"
      aria-current={isCurrent}
      onClick={onSelect}
      onFocus={onSelect}
      style={
        isCurrent
          ? { borderColor: 'var(--mantine-primary-color-filled)', borderLeftWidth: 4 }
          : { borderLeftWidth: 4 }
      }
    >
      <Stack gap={6}>
        <Text size="sm">
          <Marked text={sentence} spans={changed} tone={rewrites.length > 0 ? 'before' : undefined} />
        </Text>
        {rewrites.map((rewrite) => (
          <Group key={rewrite.form} justify="space-between" align="flex-start" wrap="nowrap" gap="xs">
            <Checkbox
              checked={rewrite === accepted}
              onChange={() => onChoose(rewrite === accepted ? undefined : rewrite)}
              label={<Excerpt rewrite={rewrite} />}
            />
            <Badge
              variant={rewrite.isSure ? 'light' : 'default'}
              flex="none"
              tt="none"
              fw={400}
              title={t.score}
            >
              <span lang="ja">{rewrite.form}</span> {formatPercent(rewrite.score)}
            </Badge>
          </Group>
        ))}
        <Text size="xs" c="dimmed">
          {rewrites.length > 0 ? t.why(localize(reason)) : refusal}
        </Text>
      </Stack>
    </Paper>
  )
}
