import { Stack } from '@mantine/core'
import type { LabelContent, LabelHint, ShownItem } from '../../../../main/hosts/api/types'
import { formatPercent } from '../../../app/format'
import { defineMessages, useMessages } from '../../../app/language'
import { AnswerButtons } from '../../../core/review/AnswerButtons'
import { Hint } from '../../../core/review/Hint'
import { type CardProps, defineCard } from '../../../core/review/cards'
import { captionOf, InstanceHeading } from '../InstanceHeading'
import { PassageList } from '../PassageList'

const messages = defineMessages({
  en: {
    examples: 'What each label looks like in the source',
    guess: (label: string, chance: string) => `The model’s guess is ${label}, at ${chance}.`,
    own: (model: string, label: string) => `${model} says ${label}.`,
  },
  ja: {
    examples: 'ソースでの各ラベルの例',
    guess: (label, chance) => `モデルの予測は「${label}」（${chance}）です。`,
    own: (model, label) => `${model} の予測は「${label}」です。`,
  },
})

type Item = ShownItem<LabelContent, LabelHint>

function Body({ item: { content, hint } }: CardProps<Item>) {
  const t = useMessages(messages)
  return (
    <Stack>
      <InstanceHeading content={content} />
      {hint && (
        <Hint>
          {hint.own
            ? t.own(hint.own.model, hint.own.label)
            : t.guess(hint.suggested, formatPercent(hint.confidence))}
        </Hint>
      )}
      {content.examples.length > 0 && (
        <PassageList
          title={t.examples}
          lines={content.examples.map((passage) => ({ passage, tag: passage.label }))}
        />
      )}
    </Stack>
  )
}

export const labelCard = defineCard<Item>({
  kind: 'label',
  Body,
  Answers: (card) => (
    <AnswerButtons {...card} suggestedLabel={card.item.hint?.own?.label ?? card.item.hint?.suggested} />
  ),
  prompt: ({ content }) => content.declared?.prompt,
  caption: captionOf,
})
