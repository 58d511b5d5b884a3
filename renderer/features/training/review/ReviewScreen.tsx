import { Button, Select, Stack } from '@mantine/core'
import { IconChecks } from '@tabler/icons-react'
import type { Reason } from '../../../../main/hosts/api/types'
import { withCount } from '../../../app/format'
import { defineMessages, useMessages } from '../../../app/language'
import { screenLink, useParameter } from '../../../app/location'
import { keysOf } from '../../../app/records'
import { Empty } from '../../../components/Empty'
import { RoutedTabs } from '../../../components/RoutedTabs'
import { Review } from '../../../core/review/Review'
import { LiveEffect } from '../LiveEffect'
import { type Overview, TrainingPage } from '../TrainingPage'
import { useWord, WordSelect } from '../WordSelect'
import { NotAnalysed, RankAgain } from '../analysis'
import { MisleadingQueue } from '../audit/Misleading'
import { checkTitles } from '../audit/checks'
import { terms } from '../terms'
import { InstanceTable } from './InstanceTable'
import { CheckAgain, LabelCheck } from './LabelCheck'
import { Remaining, useRemaining } from './Remaining'

const messages = defineMessages({
  en: {
    title: 'Fix wrong labels',
    description: 'The most suspect come first.',
    tabs: { queue: 'One at a time', table: 'By filter', target: 'Target labels', test: 'Test labels' },
    queue: 'Queue',
    all: 'Whole source',
    byScore: (model: string) => `By the score of ${model}`,
    empty: 'No instance is in this queue',
    emptyHelp: 'Choose another queue or word. “Whole source” has every labelled source instance.',
    evaluate: 'See whether it helped',
  },
  ja: {
    title: 'ラベルの点検',
    description: '疑わしい順に示します。',
    tabs: {
      queue: '1 件ずつ',
      table: '絞り込んで一括',
      target: 'ターゲットのラベル',
      test: 'テストのラベル',
    },
    queue: 'キュー',
    all: 'ソース全体',
    byScore: (model) => `${model} のスコア順`,
    empty: 'このキューに事例はありません',
    emptyHelp:
      '別のキューか語を選んでください。「ソース全体」には、ラベル付きのソース事例がすべて入っています。',
    evaluate: '効果を確かめる',
  },
})

const useReason = () => useParameter<Reason | 'all' | 'score' | 'misleading'>('reason', 'all')

function Actions({ overview }: { overview: Overview }) {
  const { analysis, words, model } = overview
  const t = useMessages(messages)
  const names = { all: t.all, ...useMessages(terms).reasons }
  const [reason, setReason] = useReason()
  const [word, setWord] = useWord(words)
  const [tab] = useParameter<string>('tab', 'queue')
  const queues = keysOf(names).map((value) => ({
    value,
    label: word === undefined ? withCount(names[value], analysis?.flagged[value]) : names[value],
  }))
  const others = [
    ...(model?.hasScores ? [{ value: 'score', label: t.byScore(model.name) }] : []),
    { value: 'misleading', label: useMessages(checkTitles).misleading },
  ]
  return (
    <>
      {analysis && tab === 'queue' && (
        <Select
          aria-label={t.queue}
          w={250}
          data={[...queues, ...others]}
          value={reason}
          onChange={setReason}
        />
      )}
      <WordSelect words={words} value={word} onChange={setWord} orAll />
      {tab === 'target' || tab === 'test' ? (
        <CheckAgain role={tab} overview={overview} />
      ) : (
        analysis && <RankAgain isBehind={analysis.isBehind} />
      )}
    </>
  )
}

function Suspects({ overview: { analysis, words, roles } }: { overview: Overview }) {
  const t = useMessages(messages)
  const [reason] = useReason()
  const [word] = useWord(words)
  const { data: remaining } = useRemaining('source', word)
  if (!analysis) return <NotAnalysed />
  if (reason === 'misleading') return <MisleadingQueue word={word} />
  return (
    <Stack gap={6}>
      <Remaining remaining={remaining} />
      {roles.target.size > 0 && <LiveEffect kind="instance" word={word} />}
      <Review
        key={analysis.id}
        queue={['suspects', reason, ...(word === undefined ? [] : [word])].join(':')}
        empty={<Empty icon={IconChecks} title={t.empty} description={t.emptyHelp} />}
        next={
          <Button component="a" href={screenLink('runs')}>
            {t.evaluate}
          </Button>
        }
      />
    </Stack>
  )
}

export default function ReviewScreen() {
  const t = useMessages(messages)
  return (
    <TrainingPage
      title={t.title}
      description={t.description}
      actions={(overview) => <Actions overview={overview} />}
    >
      {(overview) => (
        <RoutedTabs
          titles={t.tabs}
          panels={{
            queue: <Suspects overview={overview} />,
            table: <InstanceTable overview={overview} />,
            target: <LabelCheck role="target" overview={overview} />,
            test: <LabelCheck role="test" overview={overview} />,
          }}
        />
      )}
    </TrainingPage>
  )
}
