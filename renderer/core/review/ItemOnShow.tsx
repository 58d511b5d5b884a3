import { Box, Divider, Group, Stack, Text } from '@mantine/core'
import { type ReactNode, useState } from 'react'
import type { ShownItem } from '../../../main/hosts/api/types'
import { useDraft } from '../../app/draft'
import { defineMessages, useLocalize, useMessages } from '../../app/language'
import { KeyButton } from '../../components/KeyButton'
import { TextPrompt } from '../../components/TextPrompt'
import { cardViewOf } from '../../features'
import { AnswerButtons } from './AnswerButtons'
import { AnswerList } from './AnswerList'
import { Readiness } from './Readiness'
import { type CardProps, ownAnswer, questionOf } from './cards'
import { REVIEW_KEYS } from './keys'
import type { ReviewSession } from './use-review'

const messages = defineMessages({
  en: {
    item: 'Item to judge',
    own: 'Your answer',
    conflict: 'You gave different answers on two copies. Answer again to settle it:',
    votes: 'Votes',
    comment: 'Comment',
    commentHelp: 'Enter keeps it, Esc drops it.',
    pending: 'Saved with your answer:',
  },
  ja: {
    item: '判定する項目',
    own: 'あなたの回答',
    conflict: '別々のコピーで違う回答をしています。もう一度答えると確定します:',
    votes: '各判定者の回答',
    comment: 'コメント',
    commentHelp: 'Enter で確定、Esc で破棄します。',
    pending: '回答と一緒に保存します:',
  },
})

export const QUIET = { size: 'xs', variant: 'subtle', color: 'gray' }

interface Props {
  item: ShownItem
  session: ReviewSession
  /** Skip, back and undo. */
  navigation: ReactNode
}

const LONG_TEXT = 40

/** For a kind with no card: the words and numbers in its content. */
function PlainBody({ item }: CardProps) {
  const fields = Object.entries(item.content as object).filter(
    ([, value]) => value !== '' && typeof value !== 'object',
  )
  return (
    <Group component="dl" gap="lg" m={0} align="flex-start" style={{ rowGap: 8, overflowWrap: 'anywhere' }}>
      {fields.map(([name, value]) => (
        <Box key={name} w={String(value).length > LONG_TEXT ? '100%' : undefined}>
          <Text component="dt" size="xs" c="dimmed">
            {name}
          </Text>
          <Text component="dd" c="bright">
            {String(value)}
          </Text>
        </Box>
      ))}
    </Group>
  )
}

export function ItemOnShow({ item, session, navigation }: Props) {
  const t = useMessages(messages)
  const localize = useLocalize()
  const identity = `${item.kind} ${item.key}`
  // A comment waits with its item until an answer saves it, however the item is left meanwhile.
  const [comment, setComment, discardComment] = useDraft<string | undefined>(
    `comment ${session.author} ${identity}`,
    undefined,
  )
  // The buttons stay from item to item, which is quicker than making them again; the open box does not.
  const [commentingOn, setCommentingOn] = useState<string>()
  if (commentingOn !== undefined && commentingOn !== identity) setCommentingOn(undefined)
  const isCommenting = commentingOn === identity
  const [entered, setEntered] = useState<{ on: string; value: unknown }>()
  if (entered && entered.on !== identity) setEntered(undefined)
  const {
    Body = PlainBody,
    Answers = AnswerButtons,
    caption,
    prompt,
    asksItself,
    hasOwnUnsure,
  } = cardViewOf(item.kind) ?? {}
  const own = ownAnswer(item)
  const card: CardProps = {
    item,
    answer: (verdict, value, others) =>
      session.answer({ verdict, value, comment: comment?.trim() }, others, () => {
        discardComment()
        // A dialog stays on its item. Elsewhere the entries go with the card, so that it does not flicker.
        if (session.isOnOneItem) setEntered(undefined)
      }),
    entered: entered?.value,
    setEntered: (value) => {
      if (session.isReady.get()) setEntered({ on: identity, value })
    },
    answerOthers: session.answerInPlace,
    show: session.show,
  }

  function keepComment(text: string) {
    const saved = own && [{ kind: item.kind, key: item.key, ...own, comment: text }]
    if (!saved || session.answerInPlace(saved, discardComment)) setCommentingOn(undefined)
  }

  function dropComment() {
    discardComment()
    setCommentingOn(undefined)
  }

  return (
    <Readiness
      withBorder
      aria-label={t.item}
      isReady={session.isReady}
      data-item={item.key}
      data-kind={item.kind}
    >
      <Stack p="lg" mih={330}>
        <div>
          <Group justify="space-between" wrap="nowrap" mb={4}>
            <Text size="sm" c="dimmed">
              {!asksItself && (prompt?.(item, card.entered) ?? localize(questionOf(item.kind)!.prompt))}
            </Text>
            <Text size="xs" c="dimmed" truncate>
              {caption?.(item)}
            </Text>
          </Group>
          <Body key={asksItself ? item.key : identity} {...card} />
        </div>
        <AnswerList title={t.votes} kind={item.kind} answers={item.votes} color="gray" />
        <AnswerList
          title={own ? t.own : t.conflict}
          kind={item.kind}
          answers={item.together && own && !own.comment ? [] : item.own}
          color={own ? undefined : 'red'}
        />
        {comment && !isCommenting && (
          <Text size="sm" c="dimmed">
            {t.pending} “{comment}”
          </Text>
        )}
      </Stack>
      <Stack gap="xs" px="lg" pb="md" pos="sticky" bottom={0} bg="var(--mantine-color-body)" bdrs="md">
        <Divider mb={4} />
        {isCommenting && (
          <TextPrompt
            label={t.comment}
            description={t.commentHelp}
            defaultValue={comment ?? own?.comment ?? ''}
            maxLength={10_000}
            onEnter={keepComment}
            onChange={({ target }) => setComment(target.value)}
            onEscape={dropComment}
          />
        )}
        <Group gap="xs">
          <Answers {...card} />
          {!hasOwnUnsure && (
            <KeyButton
              action={REVIEW_KEYS.unsure}
              chosen={own?.verdict === 'unsure'}
              onPress={() => card.answer('unsure')}
            />
          )}
        </Group>
        <Group gap={4}>
          {navigation}
          <KeyButton action={REVIEW_KEYS.comment} {...QUIET} onPress={() => setCommentingOn(identity)} />
        </Group>
      </Stack>
    </Readiness>
  )
}
