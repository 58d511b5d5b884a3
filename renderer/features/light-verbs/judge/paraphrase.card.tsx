import { Badge, Group, Stack, Text } from '@mantine/core'
import { IconArrowRight } from '@tabler/icons-react'
import { useEffect, useEffectEvent, useState } from 'react'
import type { Illustration } from '../../../../main/hosts/api/types'
import { api } from '../../../app/api'
import { counted, formatCount, formatPercent } from '../../../app/format'
import { useKeys } from '../../../app/keys'
import { defineMessages, localize, useMessages } from '../../../app/language'
import { notifyError } from '../../../app/notify'
import { KeyButton } from '../../../components/KeyButton'
import { AnswerButtons } from '../../../core/review/AnswerButtons'
import { AnswerList } from '../../../core/review/AnswerList'
import { Hint } from '../../../core/review/Hint'
import { type CardProps, defineCard, ownAnswer } from '../../../core/review/cards'
import { REVIEW_KEYS } from '../../../core/review/keys'
import { Lines } from './Lines'
import { AnsweredForms, FormPicker } from './OtherForms'
import { SentencePair } from './SentencePair'
import { keyFor, PARAPHRASE_KEYS } from './keys'
import { CLOSING, isBulk, isClosed, type Item, type Line, type Ticks, ticksOf } from './ticks'

const messages = defineMessages({
  en: {
    seen: (count: number) => `${counted(count, 'time')} in the corpus`,
    engine: (chance: string, why: string) => `The engine gives this ${chance}: ${why}`,
    fewer: 'Fewer examples',
    flagged: 'Marked as badly rewritten',
    closed: 'Your answer on all forms',
    tickForms: 'Tick each form that can mean the same, in some context. The others on show are saved as No.',
    untickWrong: 'These only drop を. Untick any that cannot mean the same.',
    anotherExample: 'Another example',
    none: 'None of these',
    save: (count: number) => `Save ${count} ticked`,
    only: (phrase: string) => `Only ${phrase}`,
    which: 'Which one? Press its digit.',
  },
  ja: {
    seen: (count) => `コーパスに ${formatCount(count)} 回`,
    engine: (chance, why) => `エンジンの見立ては ${chance}: ${why}`,
    fewer: '用例を閉じる',
    flagged: '不自然な書き換えとして記録済み',
    closed: 'すべての形式への回答',
    tickForms: '文脈しだいで同じ意味になる形式をすべて選びます。残りは「同義でない」です。',
    untickWrong: 'どれも「を」が落ちるだけです。同じ意味にならないものは選択を外してください。',
    anotherExample: '別の用例',
    none: 'どれも違う',
    save: (count) => `${count} 件を選んで保存`,
    only: (phrase) => `「${phrase}」だけ`,
    which: 'どれですか？ 番号を押してください。',
  },
})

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

function Body(props: CardProps<Item>) {
  const { item, answerOthers, answer, show } = props
  const t = useMessages(messages)
  const [turn, setTurn] = useState(0)
  const [isPicking, setPicking] = useState(false)
  const ticks = ticksOf(props)
  const { hasSeveral, inBulk } = ticks
  const { content, hint } = item
  const { candidate, rewrite } = item.related
  const isFlagged = !hasSeveral && rewrite?.verdict === 'bad'
  const showsAll = !hasSeveral && turn % 2 === 1
  const [first, ...others] = content.examples

  function addForm(key: string) {
    if (hasSeveral && ticks.seen.some((line) => line.key === key)) ticks.tick(key)
    else if (key === item.key) answer('yes')
    else if (!answerOthers([{ kind: item.kind, key, verdict: 'yes' }])) return
    setPicking(false)
  }

  // The forms come a moment later, and by then more may have been ticked.
  const turnPage = useEffectEvent(ticks.turnPage)
  const [forms, setForms] = useState<Line[]>()
  useEffect(() => forms && turnPage(forms), [forms])
  const showMore = () => api.lightVerbs.judging.moreForms.query({ key: item.key }).then(setForms, notifyError)

  function flag() {
    if (!hasSeveral) return answerOthers([{ ...rewrite!, verdict: isFlagged ? null : 'bad' }])
    // It is the first sentence that is recorded as badly rewritten.
    setTurn(0)
    ticks.askFor('bad')
  }

  return (
    <Stack gap={hasSeveral ? 6 : 'md'}>
      {hasSeveral ? (
        <>
          {!inBulk && (
            <Text fz={24} lh={1.3} fw={600} c="bright" lang="ja">
              {content.n + content.c + content.v}
            </Text>
          )}
          <Lines ticks={ticks} turn={turn} />
        </>
      ) : (
        <>
          <Heading {...content} />
          {first && <SentencePair example={first} size={18} />}
          {showsAll &&
            others.map((example, index) => <SentencePair key={index} example={example} size={14} />)}
        </>
      )}
      <Group gap={4} ml={-8}>
        <KeyButton
          action={PARAPHRASE_KEYS.examples}
          {...QUIET}
          disabled={ticks.lines.every((line) => line.content.examples.length < 2)}
          onPress={() => setTurn(turn + 1)}
        >
          {hasSeveral ? t.anotherExample : showsAll ? t.fewer : undefined}
        </KeyButton>
        {!inBulk && (
          <>
            {item.votes.length === 0 && (
              <KeyButton action={PARAPHRASE_KEYS.moreForms} {...QUIET} onPress={() => void showMore()} />
            )}
            <KeyButton action={PARAPHRASE_KEYS.otherForm} {...QUIET} onPress={() => setPicking(!isPicking)} />
          </>
        )}
        <KeyButton
          action={keyFor('rewrite', 'bad')}
          {...QUIET}
          disabled={!ticks.lines.some(({ related }) => related?.rewrite)}
          chosen={isFlagged || ticks.pending === 'bad'}
          onPress={flag}
        >
          {isFlagged ? t.flagged : undefined}
        </KeyButton>
      </Group>
      {isPicking && <FormPicker item={item} onPick={addForm} onClose={() => setPicking(false)} />}
      {hint && !hasSeveral && <Hint>{t.engine(formatPercent(hint.score), localize(hint.why))}</Hint>}
      {!inBulk && <AnsweredForms item={item} shown={ticks.seen} show={show} />}
      {!inBulk && isClosed(item) && (
        <AnswerList
          title={t.closed}
          kind={candidate.kind}
          answers={[{ verdict: candidate.verdict!, value: null, comment: null }]}
        />
      )}
    </Stack>
  )
}

function SaveTicks({ item, ticks }: { item: Item; ticks: Ticks }) {
  const t = useMessages(messages)
  const { seen, markOf, save } = ticks
  const ticked = seen.filter((line) => markOf(line) === 'yes').length
  const [first] = seen as [Line]
  // Y confirms what is on show, as it does on a card of one paraphrase.
  useKeys(ticks.inBulk ? [[keyFor(item.kind, 'yes'), () => save()]] : [])
  useKeys(ticked === 0 ? [[keyFor(item.kind, 'no'), () => save()]] : [])
  return (
    <>
      <KeyButton action={PARAPHRASE_KEYS.save} variant="filled" miw={170} onPress={() => save()}>
        {ticked > 0 ? t.save(ticked) : t.none}
      </KeyButton>
      {!ticks.inBulk && (
        <KeyButton
          action={keyFor(item.kind, 'yes')}
          disabled={!ticks.isFresh}
          onPress={() => save((line) => (line === first ? 'yes' : 'no'))}
        >
          {t.only(first.content.phrase)}
        </KeyButton>
      )}
    </>
  )
}

function Answers(props: CardProps<Item>) {
  const { item, answer } = props
  const t = useMessages(messages)
  const ticks = ticksOf(props)
  const { candidate } = item.related
  // Yes and Unsure contradict "no form fits", so the backend takes that back. No replaces it only here.
  const reopening = isClosed(item) ? [{ ...candidate, verdict: null }] : []
  return (
    <>
      {ticks.hasSeveral ? (
        <SaveTicks item={item} ticks={ticks} />
      ) : (
        <AnswerButtons
          item={isClosed(item) ? { ...item, own: [] } : item}
          answer={(verdict) => answer(verdict, null, verdict === 'no' ? reopening : [])}
        />
      )}
      {!ticks.inBulk &&
        CLOSING.map((verdict) => (
          <KeyButton
            key={verdict}
            action={keyFor(candidate.kind, verdict)}
            chosen={candidate.verdict === verdict}
            onPress={() => ticks.save(() => 'no', [{ ...candidate, verdict }])}
          />
        ))}
      <KeyButton
        action={REVIEW_KEYS.unsure}
        chosen={ticks.hasSeveral ? ticks.pending === 'unsure' : ownAnswer(item)?.verdict === 'unsure'}
        onPress={() => (ticks.hasSeveral ? ticks.askFor('unsure') : answer('unsure'))}
      />
      {ticks.pending && (
        <Text size="sm" fw={600} role="alert">
          {t.which}
        </Text>
      )}
    </>
  )
}

export const paraphraseCard = defineCard<Item>({
  kind: 'paraphrase',
  Body,
  Answers,
  hasOwnUnsure: true,
  prompt: (item, entered) =>
    isBulk(item)
      ? localize(messages).untickWrong
      : item.together || entered
        ? localize(messages).tickForms
        : undefined,
  caption: (item) =>
    item.content.count > 0 && !isBulk(item) ? localize(messages).seen(item.content.count) : '',
  summarize: ({ n, c, v, form }) => `${n}${c}${v} → ${form}`,
})
