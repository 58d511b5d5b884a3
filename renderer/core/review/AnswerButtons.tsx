import { Group, Text } from '@mantine/core'
import type { Choice } from '../../../main/hosts/api/types'
import { useLocalize } from '../../app/language'
import { LabelChoices } from './LabelChoices'
import { holdsInput, QuestionInput, type QuestionInputProps } from './QuestionInput'
import { type CardProps, ownAnswer, questionOf } from './cards'

interface Props extends Pick<CardProps, 'item' | 'answer'>, Pick<QuestionInputProps, 'colors' | 'original'> {
  suggestedLabel?: string | null
  /** By default the one in the annotator's answer. */
  chosenLabel?: string | null
}

/** What the card of a question that takes a label holds. */
interface OfferedLabels {
  labels: string[]
  sharedLabels: string[]
  declared: { choices: Choice[] }
}

/** The answers that an item's question permits. They stay mounted from item to item. */
export function AnswerButtons({ item, answer, colors, original, suggestedLabel, chosenLabel }: Props) {
  const localize = useLocalize()
  const question = questionOf(item.kind)!
  const own = ownAnswer(item)
  const labelled = question.choices.find(({ takes }) => takes === 'label')
  const { labels = [], sharedLabels = [], declared } = item.content as Partial<OfferedLabels>
  const labelChoices = labelled && (
    <LabelChoices
      key={item.key}
      labels={labels}
      sharedLabels={sharedLabels}
      declared={declared?.choices}
      reservedKeys={question.choices.map(({ key }) => key)}
      chosen={chosenLabel ?? (own?.verdict === labelled.verdict ? own.value : null)}
      suggested={suggestedLabel}
      onPick={(label) => answer(labelled.verdict, label)}
    />
  )
  if (question.type === 'label') return labelChoices
  return (
    <>
      {labelled && (
        <Group gap="xs" w="100%">
          <Text size="sm" c="dimmed">
            {localize(labelled.title)}:
          </Text>
          {labelChoices}
        </Group>
      )}
      <QuestionInput
        key={holdsInput(question) ? `${item.kind} ${item.key}` : undefined}
        kind={item.kind}
        question={question}
        own={own}
        colors={colors}
        original={original}
        onAnswer={answer}
      />
    </>
  )
}
