import { Badge, Group, Stack, Text } from '@mantine/core'
import type { RowContent, RowHint, ShownItem } from '../../../main/hosts/api/types'
import { defineMessages, localize, useMessages } from '../../app/language'
import { type CardProps, defineCard } from '../../core/review/cards'
import { Contributions } from './Contributions'
import { columnTitle, formatSigned, WORDS } from './messages'

const messages = defineMessages({
  en: {
    gone: 'The ranking that held this row has been removed.',
    why: (score: string, positive: string) =>
      `Its values give ${positive} a log ratio of ${score}, against its label. The strongest reasons:`,
    score: (score: string, positive: string) =>
      `Its values give ${positive} a log ratio of ${score}. The strongest reasons:`,
    prompt: (positive: string) => `Is this row in the class ${positive}?`,
  },
  ja: {
    gone: 'この行を含むランキングは削除されています。',
    why: (score, positive) =>
      `値から見た「${positive}」の対数尤度比は ${score} で、ラベルと食い違います。主な根拠:`,
    score: (score, positive) => `値から見た「${positive}」の対数尤度比は ${score} です。主な根拠:`,
    prompt: (positive) => `この行はクラス「${positive}」に該当しますか？`,
  },
})

const REASONS_SHOWN = 4

type Item = ShownItem<RowContent, RowHint>

function Body({ item: { content, hint } }: CardProps<Item>) {
  const t = useMessages(messages)
  const words = useMessages(WORDS)
  const { labelColumn, cells } = content
  const label = cells.find(({ column }) => column === labelColumn)
  return (
    <Stack gap="xs">
      {cells.length === 0 && <Text fw={600}>{t.gone}</Text>}
      {label?.value.trim() && <Badge size="lg">{`${columnTitle(labelColumn)}: ${label.value}`}</Badge>}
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
            {(content.positive === undefined ? t.why : t.score)(formatSigned(hint.score), hint.positive)}
          </Text>
          <Contributions contributions={hint.reasons.slice(0, REASONS_SHOWN)} positive={hint.positive} />
        </div>
      )}
    </Stack>
  )
}

const caption = ({ content: { table, line } }: Item) => `${table} · ${localize(WORDS).line(line)}`

export const rowCard = defineCard<Item>({ kind: 'row', Body, caption })

export const membershipCard = defineCard<Item>({
  kind: 'membership',
  Body,
  caption,
  prompt: ({ content }) => localize(messages).prompt(content.positive!),
})
