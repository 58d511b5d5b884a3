import { Button, Flex, Group, Progress, Stack, Text } from '@mantine/core'
import { IconChecks } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import type { ShownItem } from '../../../main/hosts/api/types'
import { formatCount } from '../../app/format'
import { defineMessages, useMessages } from '../../app/language'
import { Empty } from '../../components/Empty'
import { KeyButton } from '../../components/KeyButton'
import { ErrorAlert, Loading } from '../../components/Loaded'
import { AnsweringAs } from './AnsweringAs'
import { GuidelinesPanel } from './GuidelinesPanel'
import { ItemOnShow, QUIET } from './ItemOnShow'
import { Named } from './Named'
import { Readiness } from './Readiness'
import { REVIEW_KEYS } from './keys'
import { useReview } from './use-review'

const messages = defineMessages({
  en: {
    progress: 'Progress',
    done: (done: string, total: string | null) =>
      total ? `${done} of ${total} answered` : `${done} answered`,
    finished: 'Nothing is left in this queue',
    saved: 'Every answer is saved.',
    revisit: (count: string) => `Return to ${count} skipped`,
  },
  ja: {
    progress: '進み具合',
    done: (done, total) => (total ? `${total} 件中 ${done} 件に回答済み` : `${done} 件に回答済み`),
    finished: 'このキューの項目はすべて終わりました',
    saved: '回答はすべて保存されています。',
    revisit: (count) => `スキップした ${count} 件に戻る`,
  },
})

interface Props {
  queue: string
  /** Shown when the queue never had an item. */
  empty?: ReactNode
  /** Buttons for what to do once the queue is done. */
  next?: ReactNode
}

function Session({ queue, annotator, empty, next }: Props & { annotator: string }) {
  const t = useMessages(messages)
  const session = useReview(queue, annotator)
  const { view } = session

  if (session.openingError) return <ErrorAlert error={session.openingError} onRetry={session.reload} />
  if (!view) return <Loading />
  const { item, done, total, skipped } = view
  if (empty && !item && done + skipped === 0 && !view.canUndo) return empty

  const navigation = (
    <>
      {item && <KeyButton action={REVIEW_KEYS.skip} {...QUIET} onPress={session.skip} />}
      <KeyButton action={REVIEW_KEYS.back} {...QUIET} disabled={!session.canGoBack} onPress={session.back} />
      <KeyButton action={REVIEW_KEYS.undo} {...QUIET} disabled={!session.canUndo} onPress={session.undo} />
    </>
  )
  return (
    <Flex gap="md" align="flex-start">
      <Stack gap="xs" flex={1} miw={0}>
        <Group gap="md" h={24}>
          <Text size="sm" className="figures" role="status">
            {t.done(formatCount(done), total === null ? null : formatCount(total))}
          </Text>
          {total !== null && (
            <Progress flex={1} value={(100 * done) / Math.max(1, total)} aria-label={t.progress} />
          )}
          {skipped > 0 && (
            <Button size="compact-xs" variant="light" onClick={session.revisitSkipped}>
              {t.revisit(formatCount(skipped))}
            </Button>
          )}
          <AnsweringAs />
        </Group>
        {item ? (
          <ItemOnShow item={item as ShownItem} session={session} navigation={navigation} />
        ) : (
          <Readiness isReady={session.isReady}>
            <Empty icon={IconChecks} title={t.finished} description={t.saved}>
              {next}
              {navigation}
            </Empty>
          </Readiness>
        )}
      </Stack>
      <GuidelinesPanel />
    </Flex>
  )
}

/** The one place where any kind of item is judged. */
export function Review(props: Props) {
  return <Named>{(annotator) => <Session key={props.queue} {...props} annotator={annotator} />}</Named>
}
