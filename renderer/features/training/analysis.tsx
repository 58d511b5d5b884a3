import { Button, Tooltip } from '@mantine/core'
import { IconRefresh, IconZoomScan } from '@tabler/icons-react'
import { api, trpc } from '../../app/api'
import { defineMessages, useMessages } from '../../app/language'
import { Empty } from '../../components/Empty'
import { useOneJob } from './use-one-job'

const messages = defineMessages({
  en: {
    title: 'These instances have not been analysed yet',
    running: 'Analysing the instances',
    help: 'The analysis looks for wrong labels. If there is a target, it also compares the domains and finds what to label first.',
    analyse: 'Analyse',
    update: 'Rank again',
    updateHelp: 'The model dates from before your latest answers. Ranking again trains it on them.',
  },
  ja: {
    title: 'まだ分析していません',
    running: '事例を分析しています',
    help: '誤っていそうなラベルを探します。ターゲットがあれば、ドメインを比べ、先にラベルを付けるべき事例も選びます。',
    analyse: '分析する',
    update: '順位を更新',
    updateHelp: '今のモデルは最近の回答より前のものです。更新すると、回答を使って学習し直します。',
  },
})

export function useAnalysis() {
  const { start, isRunning } = useOneJob(trpc.training.models.analyse, api.training.models.analyse.mutate)
  return { start: () => start({}), isRunning }
}

export function NotAnalysed() {
  const t = useMessages(messages)
  const { start, isRunning } = useAnalysis()
  return (
    <Empty icon={IconZoomScan} title={isRunning ? t.running : t.title} description={t.help}>
      <Button loading={isRunning} onClick={start}>
        {t.analyse}
      </Button>
    </Empty>
  )
}

export function RankAgain({ isBehind }: { isBehind: boolean }) {
  return <RankAgainButton isBehind={isBehind} {...useAnalysis()} />
}

export function RankAgainButton({
  isBehind,
  start,
  isRunning,
}: { isBehind: boolean } & ReturnType<typeof useAnalysis>) {
  const t = useMessages(messages)
  return (
    <Tooltip label={t.updateHelp} disabled={!isBehind}>
      <Button
        variant="default"
        leftSection={<IconRefresh size={16} />}
        disabled={!isBehind}
        loading={isRunning}
        onClick={start}
      >
        {t.update}
      </Button>
    </Tooltip>
  )
}
