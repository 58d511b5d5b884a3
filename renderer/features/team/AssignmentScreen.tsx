import { Button, Select } from '@mantine/core'
import { commands } from '../../app/commands'
import { defineMessages, useMessages } from '../../app/language'
import { useParameter } from '../../app/location'
import { useSummary } from '../../app/summary'
import { Page } from '../../components/Page'
import { Review } from '../../core/review/Review'

const messages = defineMessages({
  en: {
    title: 'Your items',
    description:
      'Each answer is saved at once. Stop whenever you like, and send back a copy, finished or not.',
    round: 'Round',
    send: 'Save a copy to send back',
  },
  ja: {
    title: '担当の項目',
    description: '回答はすぐに保存されます。いつ中断してもかまいません。途中でもコピーを返送できます。',
    round: 'ラウンド',
    send: '返送用のコピーを保存',
  },
})

export default function AssignmentScreen() {
  const t = useMessages(messages)
  const summary = useSummary()
  const rounds = summary?.lists.filter(({ purpose }) => purpose === 'assignment') ?? []
  const [queue, setQueue] = useParameter('queue', rounds.at(-1)?.queue ?? '')
  const send = (variant: string) => (
    <Button variant={variant} onClick={commands['save-copy']}>
      {t.send}
    </Button>
  )
  const actions = (
    <>
      {rounds.length > 1 && (
        <Select
          aria-label={t.round}
          value={queue}
          onChange={setQueue}
          data={rounds.map((round) => ({ value: round.queue, label: round.name }))}
        />
      )}
      {send('default')}
    </>
  )
  return (
    <Page title={t.title} description={t.description} actions={actions}>
      {summary && <Review queue={queue} next={send('filled')} />}
    </Page>
  )
}
