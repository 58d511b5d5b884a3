import { Button, Stack } from '@mantine/core'
import { IconChecks, IconZoomCheck } from '@tabler/icons-react'
import { api, trpc } from '../../../app/api'
import { defineMessages, useMessages } from '../../../app/language'
import { Empty } from '../../../components/Empty'
import { Loaded } from '../../../components/Loaded'
import { Review } from '../../../core/review/Review'
import type { Overview } from '../TrainingPage'
import { useWord } from '../WordSelect'
import { RankAgainButton } from '../analysis'
import { useOneJob } from '../use-one-job'
import { Remaining, useRemaining } from './Remaining'

const messages = defineMessages({
  en: {
    title: { target: 'Check the target’s labels', test: 'Check the test set’s labels' },
    help: {
      target: 'A model that has not seen them ranks the target’s labels by the chance that each is wrong.',
      test: 'This shows you the test labels, the most suspect first. Training never sees them, but correcting only those that a model disputes raises that model’s score. Evaluate before you begin, so that you can report both scores.',
    },
    start: 'Check the labels',
    noLabels: 'There are no labels to check',
    noLabelsHelp: {
      target: 'No target instance outside the test set has a label.',
      test: 'No test set with labels has been locked.',
    },
  },
  ja: {
    title: { target: 'ターゲットのラベルを点検する', test: 'テストセットのラベルを点検する' },
    help: {
      target: 'そのラベルを見ていないモデルが、誤っている確率の高い順に並べます。',
      test: 'テストラベルを、疑わしい順に表示します。学習には使いませんが、モデルが疑ったものだけを直すと、そのモデルのスコアは高く出ます。両方のスコアを報告できるよう、先に評価を実行してください。',
    },
    start: 'ラベルを点検する',
    noLabels: '点検できるラベルがありません',
    noLabelsHelp: {
      target: 'テストセット以外のターゲットに、ラベルの付いた事例がありません。',
      test: 'ラベルの付いたテストセットがまだ固定されていません。',
    },
  },
})

interface Props {
  role: 'target' | 'test'
  overview: Overview
}

function useCheck(role: Props['role']) {
  const { start, isRunning } = useOneJob(trpc.training.checks.rank, api.training.checks.rank.mutate)
  return { start: () => start({ role, limit: 0 }), isRunning }
}

export function CheckAgain({ role, overview }: Props) {
  const [word] = useWord(overview.words)
  const { data } = useRemaining(role, word)
  const check = useCheck(role)
  return data && <RankAgainButton isBehind={data.isBehind} {...check} />
}

/** The labels of the target or the test set, the most suspect first. Nothing of them shows until it is asked for. */
export function LabelCheck({ role, overview }: Props) {
  const t = useMessages(messages)
  const [word] = useWord(overview.words)
  const query = useRemaining(role, word)
  const { start, isRunning } = useCheck(role)
  if (overview.roles[role].labelled === 0)
    return <Empty icon={IconZoomCheck} title={t.noLabels} description={t.noLabelsHelp[role]} />
  return (
    <Loaded query={query}>
      {(remaining) =>
        remaining ? (
          <Stack gap={6}>
            <Remaining remaining={remaining} />
            <Review
              key={remaining.run}
              queue={['checks', role, ...(word === undefined ? [] : [word])].join(':')}
              empty={<Empty icon={IconChecks} title={t.noLabels} />}
            />
          </Stack>
        ) : (
          <Empty icon={IconZoomCheck} title={t.title[role]} description={t.help[role]}>
            <Button loading={isRunning} onClick={start}>
              {t.start}
            </Button>
          </Empty>
        )
      }
    </Loaded>
  )
}
