import { Divider, Group, Stack, Text } from '@mantine/core'
import { type ReactNode, useState } from 'react'
import type { ShownItem } from '../../../main/hosts/api/types'
import { defineMessages, useMessages } from '../../app/language'
import { KeyButton } from '../../components/KeyButton'
import { TextPrompt } from '../../components/TextPrompt'
import { Readiness } from './Readiness'
import { Remarks } from './Remarks'
import { cardViewOf } from './cards'
import type { CardProps } from './contract'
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

interface Props {
  item: ShownItem
  session: ReviewSession
  /** Back and undo, which outlive the item. */
  navigation: ReactNode
}

export function ItemOnShow({ item, session, navigation }: Props) {
  const t = useMessages(messages)
  const [isCommenting, setCommenting] = useState(false)
  const [comment, setComment] = useState<string>()
  // The buttons stay from item to item, which is quicker than making them again; what was typed does not.
  const identity = `${item.kind} ${item.key}`
  const [lastShown, setLastShown] = useState(identity)
  if (lastShown !== identity) {
    setLastShown(identity)
    setCommenting(false)
    setComment(undefined)
  }
  const view = cardViewOf(item.kind)
  const own = item.own.length === 1 ? item.own[0] : undefined
  const card: CardProps<unknown, unknown> = {
    item,
    answer: (verdict, value, others) => session.answer({ verdict, value, comment }, others),
    answerOthers: session.answerInPlace,
    show: session.show,
  }

  function keepComment(text: string) {
    setCommenting(false)
    if (own) session.answerInPlace([{ kind: item.kind, key: item.key, ...own, comment: text }])
    else setComment(text)
  }

  return (
    <Readiness withBorder aria-label={t.item} isReady={session.isReady} data-item={item.key}>
      <Stack p="lg" mih={330}>
        {view && <view.Body key={identity} {...card} />}
        <Remarks title={t.votes} kind={item.kind} remarks={item.votes} color="gray" />
        <Remarks
          title={own ? t.own : t.conflict}
          kind={item.kind}
          remarks={item.own}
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
            onEscape={() => setCommenting(false)}
          />
        )}
        <Group gap="xs">
          {view && <view.Choices {...card} />}
          <KeyButton
            action={REVIEW_KEYS.unsure}
            chosen={own?.verdict === 'unsure'}
            onPress={() => card.answer('unsure')}
          />
        </Group>
        <Group gap={4}>
          <KeyButton
            action={REVIEW_KEYS.skip}
            size="xs"
            variant="subtle"
            color="gray"
            onPress={session.skip}
          />
          {navigation}
          <KeyButton
            action={REVIEW_KEYS.comment}
            size="xs"
            variant="subtle"
            color="gray"
            onPress={() => setCommenting(true)}
          />
        </Group>
      </Stack>
    </Readiness>
  )
}
