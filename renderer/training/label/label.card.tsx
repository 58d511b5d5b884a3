import { Group, Stack, Text } from '@mantine/core'
import { IconBulb } from '@tabler/icons-react'
import type { InstanceContent, LabelHint } from '../../../main/api/routers/instances'
import { formatPercent } from '../../app/format'
import { defineMessages, useMessages } from '../../app/language'
import type { CardProps, CardView } from '../../review/contract'
import { InstanceHeading } from '../InstanceHeading'
import { LabelChoices } from '../LabelChoices'

const messages = defineMessages({
  en: {
    question: 'Which label does this have?',
    guess: (label: string, chance: string) => `The model’s guess is ${label}, at ${chance}.`,
  },
  ja: {
    question: 'この事例のラベルはどれですか？',
    guess: (label, chance) => `モデルの予測は「${label}」（${chance}）です。`,
  },
})

type Props = CardProps<InstanceContent, LabelHint>

function Body({ item: { content, hint } }: Props) {
  const t = useMessages(messages)
  return (
    <Stack>
      <InstanceHeading question={t.question} content={content} />
      {hint && (
        <Group gap={6} wrap="nowrap" c="dimmed">
          <IconBulb size={16} style={{ flex: 'none' }} />
          <Text size="sm">{t.guess(hint.suggested, formatPercent(hint.confidence))}</Text>
        </Group>
      )}
    </Stack>
  )
}

const Choices = ({ item: { content, hint, own }, answer }: Props) => (
  <LabelChoices
    labels={content.labels}
    chosen={own.length === 1 ? own[0]!.value : null}
    suggested={hint?.suggested}
    onPick={(label) => answer('label', label)}
  />
)

export default {
  kind: 'label',
  Body,
  Choices,
  describe: ({ value }) => ({ en: value ?? '', ja: value ?? '' }),
} satisfies CardView<InstanceContent, LabelHint>
