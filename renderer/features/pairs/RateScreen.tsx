import { Button } from '@mantine/core'
import { IconLayoutRows } from '@tabler/icons-react'
import { defineMessages, useMessages } from '../../app/language'
import { screenLink, useParameter } from '../../app/location'
import { Empty } from '../../components/Empty'
import { Page } from '../../components/Page'
import { Review } from '../../core/review/Review'

const messages = defineMessages({
  en: {
    title: 'Rate pairs',
    description: 'Pairs come in a random order, without the name of the system. Identical outputs come once.',
    assign: 'Share out to a team',
    inTurn: 'Return to all pairs',
    empty: 'Nothing to rate yet',
    emptyHelp: 'Add pairs first. A question of preference needs two different candidates for one source.',
    add: 'Add pairs',
    results: 'See the results',
    byScore: 'Pairs come in the order of a score, without the name of the system.',
  },
  ja: {
    title: 'ペアの評価',
    description: 'ペアはシステム名を伏せて、無作為な順に出題します。同じ出力は 1 回だけ評価します。',
    assign: 'チームに割り当てる',
    inTurn: 'すべてのペアに戻る',
    empty: '評価するペアがまだありません',
    emptyHelp: '先にペアを追加してください。A/B 比較には、同じ原文に対する異なる候補が 2 つ必要です。',
    add: 'ペアを追加',
    results: '結果を見る',
    byScore: 'ペアはシステム名を伏せて、スコアの順に出題します。',
  },
})

export default function RateScreen() {
  const t = useMessages(messages)
  const [queue] = useParameter('queue', 'pairs')
  const link = (href: string, label: string, variant?: string) => (
    <Button component="a" href={href} variant={variant}>
      {label}
    </Button>
  )
  return (
    <Page
      title={t.title}
      description={queue.startsWith('pair-scores') ? t.byScore : t.description}
      actions={
        queue === 'pairs'
          ? link(screenLink('assign', { source: 'pairs' }), t.assign, 'default')
          : link(screenLink('rate'), t.inTurn, 'default')
      }
    >
      <Review
        queue={queue}
        empty={
          <Empty icon={IconLayoutRows} title={t.empty} description={t.emptyHelp}>
            {link(screenLink('pairs'), t.add)}
          </Empty>
        }
        next={link(
          queue.startsWith('pair-sample')
            ? screenLink('metrics', { tab: 'threshold' })
            : screenLink('results'),
          t.results,
        )}
      />
    </Page>
  )
}
