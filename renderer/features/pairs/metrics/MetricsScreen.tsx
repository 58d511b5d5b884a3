import { Button } from '@mantine/core'
import { IconGavel, IconHelpSquare, IconLayoutRows, IconRulerMeasure } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { useEffect } from 'react'
import { api, trpc } from '../../../app/api'
import { useJob } from '../../../app/jobs'
import { defineMessages, useMessages } from '../../../app/language'
import { screenLink } from '../../../app/location'
import { Empty } from '../../../components/Empty'
import { Loaded } from '../../../components/Loaded'
import { Page } from '../../../components/Page'
import { RoutedTabs } from '../../../components/RoutedTabs'
import { Agreement } from './Agreement'
import type { Overview } from './choices'
import { Scores } from './Scores'
import { Threshold } from './Threshold'

const messages = defineMessages({
  en: {
    title: 'Metrics',
    description:
      'Automatic scores of the pairs, how far they agree with people, and which pairs to keep by them.',
    tabs: { scores: 'Scores', agreement: 'Agreement with raters', threshold: 'Keep the good pairs' },
    pairs: { title: 'No pairs yet', help: 'Add pairs, and each is scored here.', action: 'Add pairs' },
    rate: {
      title: 'No ratings yet',
      help: 'Once some pairs are rated, each score is held against the ratings.',
      action: 'Rate pairs',
    },
    questions: {
      title: 'No question says whether a pair is good',
      help: 'A preference compares two candidates. Add a yes-or-no question or a scale.',
      action: 'Edit the questions',
    },
    unscored: 'The pairs are not all scored yet',
    unscoredHelp:
      'The scores are worked out once and kept in the project. You can use other screens meanwhile.',
    score: 'Score the pairs',
  },
  ja: {
    title: '自動評価',
    description: 'ペアの自動評価スコアと人手評価との一致を調べ、スコアで残すペアを選びます。',
    tabs: { scores: 'スコア', agreement: '人手評価との一致', threshold: '良いペアを残す' },
    pairs: {
      title: 'ペアがまだありません',
      help: 'ペアを追加すると、ここでスコアを計算します。',
      action: 'ペアを追加',
    },
    rate: {
      title: '評価がまだありません',
      help: 'ペアを評価すると、各スコアを人手評価と比べます。',
      action: 'ペアを評価する',
    },
    questions: {
      title: 'ペアの良し悪しを尋ねる質問がありません',
      help: 'A/B 比較は 2 つの候補を比べる質問です。はい・いいえか尺度の質問を追加してください。',
      action: '質問を編集する',
    },
    unscored: 'スコアの計算がまだ終わっていません',
    unscoredHelp: 'スコアは一度だけ計算し、プロジェクトに保存します。その間も他の画面を使えます。',
    score: 'スコアを計算する',
  },
})

const ICONS = { pairs: IconLayoutRows, rate: IconGavel, questions: IconHelpSquare }

/** Leads to the screen where what is missing can be added. */
function Needs({ screen }: { screen: keyof typeof ICONS }) {
  const { title, help, action } = useMessages(messages)[screen]
  return (
    <Empty icon={ICONS[screen]} title={title} description={help}>
      <Button component="a" href={screenLink(screen)}>
        {action}
      </Button>
    </Empty>
  )
}

/** Starts the scoring at once. The button is for going on after a cancel. */
function Unscored() {
  const t = useMessages(messages)
  const { mutate, isPending } = useJob(api.pairs.metrics.save.mutate)
  useEffect(() => mutate(), [mutate])
  return (
    <Empty icon={IconRulerMeasure} title={t.unscored} description={t.unscoredHelp}>
      <Button loading={isPending} onClick={() => mutate()}>
        {t.score}
      </Button>
    </Empty>
  )
}

function Tabs({ overview }: { overview: Overview }) {
  const t = useMessages(messages)
  if (overview.systems.length === 0) return <Needs screen="pairs" />
  if (!overview.isScored) return <Unscored />
  const answered = overview.questions.filter(({ isAnswered }) => isAnswered)
  const ofOnePair = overview.questions.filter(({ type }) => type !== 'preference')
  return (
    <RoutedTabs
      titles={t.tabs}
      panels={{
        scores: <Scores overview={overview} />,
        agreement:
          answered.length > 0 ? (
            <Agreement overview={overview} questions={answered} />
          ) : (
            <Needs screen="rate" />
          ),
        threshold:
          ofOnePair.length > 0 ? (
            <Threshold overview={overview} questions={ofOnePair} />
          ) : (
            <Needs screen="questions" />
          ),
      }}
    />
  )
}

export default function MetricsScreen() {
  const t = useMessages(messages)
  const overview = useQuery(trpc.pairs.metrics.overview.queryOptions())
  return (
    <Page title={t.title} description={t.description}>
      <Loaded query={overview}>{(loaded) => <Tabs overview={loaded} />}</Loaded>
    </Page>
  )
}
