import { Badge, Group, Stack, Text } from '@mantine/core'
import type { RowContent, RowHint } from '../../../main/hosts/api/types'
import { defineMessages, useMessages } from '../../app/language'
import { KeyButton } from '../../components/KeyButton'
import type { CardProps, CardView } from '../../core/review/contract'
import { Contributions } from './Contributions'
import { ROW_KEYS } from './keys'
import { columnTitle, formatSigned, WORDS } from './words'

const messages = defineMessages({
  en: {
    question: 'Is this label right?',
    gone: 'The ranking that held this row has been removed.',
    why: (score: string, positive: string) =>
      `Its values give ${positive} a log ratio of ${score}, against its label. The strongest:`,
  },
  ja: {
    question: 'このラベルは正しいですか？',
    gone: 'この行を含むランキングは削除されています。',
    why: (score, positive) =>
      `値から見た「${positive}」の対数尤度比は ${score} で、ラベルと食い違います。主な根拠:`,
  },
})

const REASONS_SHOWN = 4

function Body({ item: { content, hint } }: CardProps<RowContent, RowHint>) {
  const t = useMessages(messages)
  const words = useMessages(WORDS)
  const { table, line, labelColumn, cells } = content
  const label = cells.find(({ column }) => column === labelColumn)
  return (
    <Stack gap="xs">
      <Group justify="space-between">
        <Group gap="xs">
          <Text fw={600}>{label ? t.question : t.gone}</Text>
          {label && <Badge size="lg">{`${columnTitle(labelColumn)}: ${label.value}`}</Badge>}
        </Group>
        <Text size="sm" c="dimmed">{`${table} · ${words.line(line)}`}</Text>
      </Group>
      <Group gap="lg" style={{ rowGap: 4 }}>
        {cells
          .filter((cell) => cell !== label)
          .map(({ column, value }) => (
            <div key={column} style={{ overflowWrap: 'anywhere' }}>
              <Text size="xs" c="dimmed">
                {columnTitle(column)}
              </Text>
              <Text size="sm">{value.trim() || words.missing}</Text>
            </div>
          ))}
      </Group>
      {hint && (
        <div>
          <Text size="sm" c="dimmed">
            {t.why(formatSigned(hint.score), hint.positive)}
          </Text>
          <Contributions contributions={hint.reasons.slice(0, REASONS_SHOWN)} positive={hint.positive} />
        </div>
      )}
    </Stack>
  )
}

function Choices({ item, answer }: CardProps<RowContent, RowHint>) {
  const own = item.own.length === 1 ? item.own[0]!.verdict : undefined
  return (['correct', 'mislabelled'] as const).map((verdict) => (
    <KeyButton
      key={verdict}
      action={ROW_KEYS[verdict]}
      chosen={own === verdict}
      onPress={() => answer(verdict)}
    />
  ))
}

export default {
  kind: 'row',
  Body,
  Choices,
  describe: ({ verdict }) => (verdict === 'correct' ? ROW_KEYS.correct : ROW_KEYS.mislabelled).label,
} satisfies CardView<RowContent, RowHint>
