import { Stack } from '@mantine/core'
import type { LabelContent, LabelHint } from '../../../../main/hosts/api/types'
import { formatPercent } from '../../../app/format'
import { defineMessages, useMessages } from '../../../app/language'
import { Hint } from '../../../core/review/Hint'
import type { CardProps, CardView } from '../../../core/review/contract'
import { InstanceHeading } from '../InstanceHeading'
import { LabelChoices } from '../LabelChoices'
import { PassageList } from '../PassageList'

const messages = defineMessages({
  en: {
    question: 'Which label does this have?',
    examples: 'What each label looks like in the source',
    guess: (label: string, chance: string) => `The model’s guess is ${label}, at ${chance}.`,
  },
  ja: {
    question: 'この事例のラベルはどれですか？',
    examples: 'ソースでの各ラベルの例',
    guess: (label, chance) => `モデルの予測は「${label}」（${chance}）です。`,
  },
})

type Props = CardProps<LabelContent, LabelHint>

function Body({ item: { content, hint } }: Props) {
  const t = useMessages(messages)
  return (
    <Stack>
      <InstanceHeading question={t.question} content={content} />
      {hint && <Hint>{t.guess(hint.suggested, formatPercent(hint.confidence))}</Hint>}
      {content.examples.length > 0 && (
        <PassageList
          title={t.examples}
          lines={content.examples.map((passage) => ({ passage, tag: passage.label }))}
        />
      )}
    </Stack>
  )
}

const Choices = ({ item: { key, content, hint, own }, answer }: Props) => (
  <LabelChoices
    key={key}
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
} satisfies CardView<LabelContent, LabelHint>
