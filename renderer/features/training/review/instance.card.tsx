import { Badge, Group, Stack, Text } from '@mantine/core'
import type { ShownItem, SuspectContent, SuspectHint } from '../../../../main/hosts/api/types'
import { formatPercent } from '../../../app/format'
import { defineMessages, useMessages } from '../../../app/language'
import { AnswerButtons } from '../../../core/review/AnswerButtons'
import { type CardProps, defineCard } from '../../../core/review/cards'
import { captionOf, InstanceHeading } from '../InstanceHeading'
import { formatChance, REASON_COLORS, terms } from '../terms'
import { Remarks } from '../audit/Remarks'
import { Evidence } from './Evidence'

const messages = defineMessages({
  en: {
    chance: (chance: string) => `Chance that the label is wrong: ${chance}.`,
    suggests: (label: string) => `The text suggests ${label}.`,
    unlike: (chance: string) => `${chance} of such texts are in the source.`,
    was: (label: string) => `Corrected from ${label}.`,
  },
  ja: {
    chance: (chance) => `ラベルが誤っている確率は ${chance} です。`,
    suggests: (label) => `テキストからは「${label}」と推定されます。`,
    unlike: (chance) => `このようなテキストの ${chance} はソースのものです。`,
    was: (label) => `「${label}」から修正済みです。`,
  },
})

type Item = ShownItem<SuspectContent, SuspectHint, { label: string | null }>

const COLORS = { keep: 'teal', misleading: 'red', downweight: 'orange' }

function Why({ hint, label }: { hint: SuspectHint; label: string | null }) {
  const t = useMessages(messages)
  const names = useMessages(terms)
  const { reasons, suspicion, suggested, unlikeness } = hint
  const sentences = [
    t.chance(formatChance(suspicion)),
    suggested !== null && suggested !== label && t.suggests(suggested),
    reasons.includes('unlike') && t.unlike(formatPercent(unlikeness)),
  ]
  return (
    <>
      {reasons.map((reason) => (
        <Badge key={reason} color={REASON_COLORS[reason]}>
          {names.reasons[reason]}
        </Badge>
      ))}
      <Text size="sm" c="dimmed">
        {sentences.filter(Boolean).join(' ')}
      </Text>
    </>
  )
}

function Body({
  item: {
    kind,
    key,
    content,
    hint,
    related: { label },
  },
}: CardProps<Item>) {
  const t = useMessages(messages)
  const names = useMessages(terms)
  return (
    <Stack gap="sm">
      <InstanceHeading content={content} />
      <Group gap="xs">
        <Badge size="lg" variant="filled">
          {label === null ? names.noLabel : `${names.label}: ${label}`}
        </Badge>
        {content.given !== null && label !== content.given ? (
          // The suspicion was of the label that it had.
          <Text size="sm">{t.was(content.given)}</Text>
        ) : (
          hint && <Why hint={hint} label={label} />
        )}
      </Group>
      <Remarks instance={key} label={label} />
      {hint && <Evidence instance={key} label={label} isLearned={kind === 'instance'} />}
    </Stack>
  )
}

function Answers({ item, answer }: CardProps<Item>) {
  const { key, content, hint, related } = item
  return (
    <AnswerButtons
      item={item}
      colors={COLORS}
      chosenLabel={related.label === content.given ? null : related.label}
      suggestedLabel={hint?.suggested === related.label ? null : hint?.suggested}
      // Picking the label that it came with takes a correction back.
      answer={(verdict, label) =>
        verdict === 'relabel' && label === content.given
          ? answer('keep', null, [{ kind: 'correction', key, verdict: null }])
          : answer(verdict, label)
      }
    />
  )
}

export const instanceCard = defineCard<Item>({ kind: 'instance', Body, Answers, caption: captionOf })

export const checkCard = defineCard<Item>({ kind: 'label-check', Body, Answers, caption: captionOf })
