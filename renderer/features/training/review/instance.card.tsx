import { Badge, Group, Stack, Text } from '@mantine/core'
import type { SuspectContent, SuspectHint } from '../../../../main/hosts/api/types'
import { formatPercent } from '../../../app/format'
import { defineMessages, useMessages } from '../../../app/language'
import { KeyButton } from '../../../components/KeyButton'
import type { CardProps, CardView } from '../../../core/review/contract'
import { InstanceHeading } from '../InstanceHeading'
import { LabelChoices } from '../LabelChoices'
import { describeInstanceDecision, INSTANCE_KEYS } from '../keys'
import { REASON_COLORS, terms } from '../terms'
import { Evidence } from './Evidence'

const messages = defineMessages({
  en: {
    question: 'Should a model learn from this, with this label?',
    chance: (chance: string) => `Chance that the label is wrong: ${chance}.`,
    suggests: (label: string) => `The text suggests ${label}.`,
    unlike: (chance: string) => `${chance} of such texts are in the source.`,
    now: (label: string) => `It is now labelled ${label}.`,
    relabel: 'Relabel:',
  },
  ja: {
    question: 'この事例を、このラベルで学習に使ってよいですか？',
    chance: (chance) => `ラベルが誤っている確率は ${chance} です。`,
    suggests: (label) => `テキストからは「${label}」と推定されます。`,
    unlike: (chance) => `このようなテキストの ${chance} はソースのものです。`,
    now: (label) => `現在のラベルは「${label}」です。`,
    relabel: 'ラベル変更:',
  },
})

type Props = CardProps<SuspectContent, SuspectHint>

const COLORS = { keep: 'teal', misleading: 'red', downweight: 'orange' }

function Why({ hint, given }: { hint: SuspectHint; given: string | null }) {
  const t = useMessages(messages)
  const names = useMessages(terms)
  const { reasons, suspicion, suggested, unlikeness, label } = hint
  const sentences = [
    label !== null && label !== given && t.now(label),
    t.chance(formatPercent(suspicion)),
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

function Body({ item: { key, content, hint } }: Props) {
  const t = useMessages(messages)
  const names = useMessages(terms)
  return (
    <Stack gap="sm">
      <InstanceHeading question={t.question} content={content} />
      <Group gap="xs">
        <Badge size="lg" variant="filled">
          {content.given === null ? names.noLabel : `${names.label}: ${content.given}`}
        </Badge>
        {hint && <Why hint={hint} given={content.given} />}
      </Group>
      {hint && <Evidence instance={key} label={hint.label} />}
    </Stack>
  )
}

function Choices({ item: { key, content, hint, own }, answer }: Props) {
  const t = useMessages(messages)
  const standing = own.length === 1 ? own[0] : undefined
  return (
    <>
      <Group gap="xs" w="100%">
        <Text size="sm" c="dimmed">
          {t.relabel}
        </Text>
        <LabelChoices
          key={key}
          labels={content.labels}
          chosen={standing?.verdict === 'relabel' ? standing.value : null}
          suggested={hint?.suggested === content.given ? null : hint?.suggested}
          onPick={(label) => (label === content.given ? answer('keep') : answer('relabel', label))}
        />
      </Group>
      {(['keep', 'misleading', 'downweight'] as const).map((verdict) => (
        <KeyButton
          key={verdict}
          action={INSTANCE_KEYS[verdict]}
          variant="light"
          color={COLORS[verdict]}
          chosen={standing?.verdict === verdict}
          onPress={() => answer(verdict)}
        />
      ))}
    </>
  )
}

export default {
  kind: 'instance',
  Body,
  Choices,
  describe: describeInstanceDecision,
} satisfies CardView<SuspectContent, SuspectHint>
