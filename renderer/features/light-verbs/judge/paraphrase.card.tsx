import { Badge, Group, Stack } from '@mantine/core'
import { IconArrowRight } from '@tabler/icons-react'
import { useState } from 'react'
import type {
  Illustration,
  ParaphraseHint,
  ParaphraseRelated,
  ShownItem,
} from '../../../../main/hosts/api/types'
import { counted, formatCount, formatPercent } from '../../../app/format'
import { defineKeys } from '../../../app/keys'
import { defineMessages, localize, useMessages } from '../../../app/language'
import { KeyButton } from '../../../components/KeyButton'
import { AnswerButtons } from '../../../core/review/AnswerButtons'
import { AnswerList } from '../../../core/review/AnswerList'
import { Hint } from '../../../core/review/Hint'
import { type CardProps, defineCard, questionOf } from '../../../core/review/cards'
import { answerKeysOf } from '../../../core/review/keys'
import { AnsweredForms, FormPicker } from './OtherForms'
import { SentencePair } from './SentencePair'

const messages = defineMessages({
  en: {
    seen: (count: number) => `${counted(count, 'time')} in the corpus`,
    engine: (chance: string, why: string) => `The engine gives this ${chance}: ${why}`,
    fewer: 'Fewer examples',
    flagged: 'Marked as badly rewritten',
    closed: 'Your answer on all forms',
  },
  ja: {
    seen: (count) => `コーパスに ${formatCount(count)} 回`,
    engine: (chance, why) => `エンジンの見立ては ${chance}: ${why}`,
    fewer: '用例を閉じる',
    flagged: '不自然な書き換えとして記録済み',
    closed: 'すべての形式への回答',
  },
})

export const PARAPHRASE_KEYS = defineKeys('paraphrase', {
  otherForm: { key: 'f', en: 'Add a right form', ja: '別の形式を追加' },
  examples: { key: 'e', en: 'More examples', ja: '他の用例' },
})

type Item = ShownItem<Illustration, ParaphraseHint, ParaphraseRelated>

const keyFor = (kind: string, verdict: string) =>
  answerKeysOf(kind, questionOf(kind)!).find((each) => each.choice.verdict === verdict)!.action

const CLOSING = ['no-form', 'no-verb']

/** Whether the annotator has said that no form of the candidate fits. */
const isClosed = ({ related }: Item) => CLOSING.includes(related.candidate.verdict ?? '')

const QUIET = { size: 'compact-sm', variant: 'subtle', color: 'gray', fz: 'xs' }

function Heading({ n, c, v, form, phrase }: Illustration) {
  return (
    <Group gap="sm" fz={28} fw={600} c="bright" lang="ja">
      <span>{n + c + v}</span>
      <IconArrowRight size={24} color="var(--mantine-color-dimmed)" />
      <span>{phrase}</span>
      <Badge size="lg">{form}</Badge>
    </Group>
  )
}

function Body({ item, answerOthers, answer, show }: CardProps<Item>) {
  const t = useMessages(messages)

  const [showsAll, setShowsAll] = useState(false)
  const [isPicking, setPicking] = useState(false)

  const { content, hint } = item
  const { candidate, rewrite } = item.related
  const isFlagged = rewrite?.verdict === 'bad'
  const [first, ...others] = content.examples

  function addForm(key: string) {
    if (key === item.key) answer('yes')
    else if (!answerOthers([{ kind: item.kind, key, verdict: 'yes' }])) return
    setPicking(false)
  }

  return (
    <Stack>
      <Heading {...content} />
      {first && <SentencePair example={first} size={18} />}
      {showsAll && others.map((example, index) => <SentencePair key={index} example={example} size={14} />)}
      <Group gap={4} ml={-8}>
        <KeyButton
          action={PARAPHRASE_KEYS.examples}
          {...QUIET}
          disabled={others.length === 0}
          onPress={() => setShowsAll(!showsAll)}
        >
          {showsAll ? t.fewer : undefined}
        </KeyButton>
        <KeyButton action={PARAPHRASE_KEYS.otherForm} {...QUIET} onPress={() => setPicking(!isPicking)} />
        <KeyButton
          action={keyFor('rewrite', 'bad')}
          {...QUIET}
          disabled={!rewrite}
          chosen={isFlagged}
          onPress={() => answerOthers([{ ...rewrite!, verdict: isFlagged ? null : 'bad' }])}
        >
          {isFlagged ? t.flagged : undefined}
        </KeyButton>
      </Group>
      {isPicking && <FormPicker item={item} onPick={addForm} onClose={() => setPicking(false)} />}
      {hint && <Hint>{t.engine(formatPercent(hint.score), localize(hint.why))}</Hint>}
      <AnsweredForms item={item} show={show} />
      {isClosed(item) && (
        <AnswerList
          title={t.closed}
          kind={candidate.kind}
          answers={[{ verdict: candidate.verdict!, value: null, comment: null }]}
        />
      )}
    </Stack>
  )
}

function Answers({ item, answer }: CardProps<Item>) {
  const { candidate } = item.related
  // Yes and Unsure contradict "no form fits", so the backend takes that back. No replaces it only here.
  const reopening = isClosed(item) ? [{ ...candidate, verdict: null }] : []
  return (
    <>
      <AnswerButtons
        item={isClosed(item) ? { ...item, own: [] } : item}
        answer={(verdict) => answer(verdict, null, verdict === 'no' ? reopening : [])}
      />
      {CLOSING.map((verdict) => (
        <KeyButton
          key={verdict}
          action={keyFor(candidate.kind, verdict)}
          chosen={candidate.verdict === verdict}
          onPress={() => answer('no', null, [{ ...candidate, verdict }])}
        />
      ))}
    </>
  )
}

export const paraphraseCard = defineCard<Item>({
  kind: 'paraphrase',
  Body,
  Answers,
  caption: ({ content: { count } }) => (count > 0 ? localize(messages).seen(count) : ''),
  summarize: ({ n, c, v, form }) => `${n}${c}${v} → ${form}`,
})
