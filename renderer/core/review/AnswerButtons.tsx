import { Group, Text } from '@mantine/core'
import { useLocalize } from '../../app/language'
import { KeyButton } from '../../components/KeyButton'
import { LabelChoices } from './LabelChoices'
import { type CardProps, ownAnswer, questionOf } from './cards'
import { answerKeysOf } from './keys'

const YES_NO_COLORS = { yes: 'teal', no: 'red' }

interface Props extends Pick<CardProps, 'item' | 'answer'> {
  /** By verdict. */
  colors?: Partial<Record<string, string>>
  suggestedLabel?: string | null
  /** By default the one in the annotator's answer. */
  chosenLabel?: string | null
}

/** The answers that an item's question permits. They stay mounted from item to item. */
export function AnswerButtons({ item, answer, colors = YES_NO_COLORS, suggestedLabel, chosenLabel }: Props) {
  const localize = useLocalize()
  const question = questionOf(item.kind)!
  const own = ownAnswer(item)
  const labelled = question.choices.find(({ takes }) => takes === 'label')
  const { labels = [], sharedLabels = [] } = item.content as Partial<Record<string, string[]>>
  const labelChoices = labelled && (
    <LabelChoices
      key={item.key}
      labels={labels}
      sharedLabels={sharedLabels}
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
      {answerKeysOf(item.kind, question).map(({ verdict, action }) => (
        <KeyButton
          key={verdict}
          action={action}
          variant={colors[verdict] ? 'light' : 'default'}
          color={colors[verdict]}
          chosen={own?.verdict === verdict}
          onPress={() => answer(verdict)}
        />
      ))}
    </>
  )
}
