import { Badge, Group, Stack, Text } from '@mantine/core'
import { IconArrowRight } from '@tabler/icons-react'
import { useState } from 'react'
import type { Illustration, ParaphraseHint } from '../../../../main/hosts/api/types'
import { counted, formatCount, formatPercent } from '../../../app/format'
import { defineMessages, useLocalize, useMessages } from '../../../app/language'
import { KeyButton } from '../../../components/KeyButton'
import { Hint } from '../../../core/review/Hint'
import type { CardProps, CardView } from '../../../core/review/contract'
import { AnsweredForms, candidateKeyOf, FormPicker } from './OtherForms'
import { SentencePair } from './SentencePair'
import { PARAPHRASE_KEYS as KEYS } from './keys'

const messages = defineMessages({
  en: {
    question: 'Can these two mean the same, in some context?',
    seen: (count: number) => `${counted(count, 'time')} in the corpus`,
    engine: (chance: string, why: string) => `The engine gives this ${chance}: ${why}`,
    fewer: 'Fewer examples',
    flagged: 'Marked as badly rewritten',
  },
  ja: {
    question: 'この 2 つは、文脈によっては同じ意味になりますか？',
    seen: (count) => `コーパスに ${formatCount(count)} 回`,
    engine: (chance, why) => `エンジンの見立ては ${chance}: ${why}`,
    fewer: '用例を閉じる',
    flagged: '不自然な書き換えとして記録済み',
  },
})

type Props = CardProps<Illustration, ParaphraseHint>

const QUIET = { size: 'compact-sm', variant: 'subtle', color: 'gray', fz: 'xs' }

function Heading({ n, c, v, form, phrase, count }: Illustration) {
  const t = useMessages(messages)
  return (
    <div>
      <Group justify="space-between">
        <Text size="sm" c="dimmed">
          {t.question}
        </Text>
        <Text size="xs" c="dimmed">
          {count > 0 && t.seen(count)}
        </Text>
      </Group>
      <Group gap="sm" fz={28} fw={600} c="bright" lang="ja">
        <span>{n + c + v}</span>
        <IconArrowRight size={24} color="var(--mantine-color-dimmed)" />
        <span>{phrase}</span>
        <Badge size="lg">{form}</Badge>
      </Group>
    </div>
  )
}

function Body({ item, answerOthers, answer, show }: Props) {
  const t = useMessages(messages)
  const localize = useLocalize()
  const [showsAll, setShowsAll] = useState(false)
  const [isPicking, setPicking] = useState(false)
  const [isFlagged, setFlagged] = useState(false)
  const { content, hint } = item
  const [first, ...others] = content.examples

  function addForm(key: string) {
    setPicking(false)
    if (key === item.key) answer('yes')
    else answerOthers([{ kind: item.kind, key, verdict: 'yes' }])
  }

  function toggleFlag() {
    const key = `${item.key}\t${JSON.stringify([first!.text, first!.rewritten!.text])}`
    if (answerOthers([{ kind: 'rewrite', key, verdict: isFlagged ? null : 'bad' }])) setFlagged(!isFlagged)
  }

  return (
    <Stack>
      <Heading {...content} />
      {first && <SentencePair example={first} size={18} />}
      {showsAll && others.map((example, index) => <SentencePair key={index} example={example} size={14} />)}
      <Group gap={4} ml={-8}>
        <KeyButton
          action={KEYS.examples}
          {...QUIET}
          disabled={others.length === 0}
          onPress={() => setShowsAll(!showsAll)}
        >
          {showsAll ? t.fewer : undefined}
        </KeyButton>
        <KeyButton action={KEYS.otherForm} {...QUIET} onPress={() => setPicking(!isPicking)} />
        <KeyButton action={KEYS.badRewrite} {...QUIET} disabled={!first?.rewritten} onPress={toggleFlag}>
          {isFlagged ? t.flagged : undefined}
        </KeyButton>
      </Group>
      {isPicking && <FormPicker item={item} onPick={addForm} onClose={() => setPicking(false)} />}
      {hint && <Hint>{t.engine(formatPercent(hint.score), localize(hint.why))}</Hint>}
      <AnsweredForms item={item} show={show} />
    </Stack>
  )
}

function Choices({ item, answer }: Props) {
  const own = item.own.length === 1 ? item.own[0]!.verdict : undefined
  const ofCandidate = (verdict: string | null) => [{ kind: 'candidate', key: candidateKeyOf(item), verdict }]
  return (
    <>
      {/* A right form takes back an earlier "no form fits". */}
      <KeyButton
        action={KEYS.yes}
        variant="light"
        color="teal"
        chosen={own === 'yes'}
        onPress={() => answer('yes', null, ofCandidate(null))}
      />
      <KeyButton
        action={KEYS.no}
        variant="light"
        color="red"
        chosen={own === 'no'}
        onPress={() => answer('no')}
      />
      <KeyButton action={KEYS.noForm} onPress={() => answer('no', null, ofCandidate('no-form'))} />
      <KeyButton action={KEYS.noVerb} onPress={() => answer('no', null, ofCandidate('no-verb'))} />
    </>
  )
}

export default {
  kind: 'paraphrase',
  Body,
  Choices,
  summarize: ({ n, c, v, form }) => `${n}${c}${v} → ${form}`,
  describe: ({ verdict }) => (verdict === 'yes' ? KEYS.yes : KEYS.no).label,
} satisfies CardView<Illustration, ParaphraseHint>
