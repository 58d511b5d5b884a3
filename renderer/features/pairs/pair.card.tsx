import { Button, Group, Text } from '@mantine/core'
import { IconCheck } from '@tabler/icons-react'
import { use, useEffect } from 'react'
import type { PairContent, PairRelated, ShownItem } from '../../../main/hosts/api/types'
import { DialogDepth } from '../../app/keys'
import { useLocalize } from '../../app/language'
import { AnswerButtons } from '../../core/review/AnswerButtons'
import {
  type CardProps,
  defineCard,
  describeAnswer,
  kindInProject,
  questionOf,
} from '../../core/review/cards'
import { PairTexts } from './PairTexts'

type PairItem = ShownItem<PairContent, never, PairRelated>

/** Every question about these texts, with the answers given so far. */
function Steps({ item, show }: CardProps<PairItem>) {
  const localize = useLocalize()
  if (item.related.length < 2) return null
  return (
    <Group gap={4}>
      {item.related.map(({ kind, own }) => (
        <Button
          key={kind}
          size="compact-xs"
          maw={220}
          variant={kind === item.kind ? 'light' : 'subtle'}
          color={kind === item.kind ? undefined : 'gray'}
          aria-current={kind === item.kind ? 'step' : undefined}
          leftSection={own && <IconCheck size={12} />}
          onClick={() => show({ kind, key: item.key })}
        >
          {localize(kindInProject(kind)?.title ?? { en: '', ja: '' })}
          {own && `: ${localize(describeAnswer(kind, own))}`}
        </Button>
      ))}
    </Group>
  )
}

function Answers(card: CardProps<PairItem>) {
  const localize = useLocalize()
  const { item } = card
  return (
    <>
      <Group w="100%" justify="space-between" gap="xs">
        <Text fw={600} c="bright" aria-live="polite">
          {localize(questionOf(item.kind)!.prompt)}
        </Text>
        <Steps {...card} />
      </Group>
      <AnswerButtons {...card} original={{ text: item.content.candidates[0] ?? '', draft: item.key }} />
    </>
  )
}

function Body({ item }: CardProps<PairItem>) {
  const isInDialog = use(DialogDepth) > 0
  // The passage before may have been read to its end.
  useEffect(() => {
    if (!isInDialog) scrollTo({ top: 0 })
  }, [isInDialog])
  return <PairTexts {...item.content} />
}

export const pairCard = defineCard<PairItem>({
  kind: 'pair',
  asksItself: true,
  Body,
  Answers,
  summarize: ({ source, candidate, candidate_a: a, candidate_b: b }) =>
    source === null ? '–' : `${source} → ${candidate ?? `A: ${a} / B: ${b}`}`,
})
