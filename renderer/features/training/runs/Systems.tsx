import { Badge, Text } from '@mantine/core'
import type { OutcomeChoice } from '../../../../main/hosts/api/types'
import { counted, formatCount, formatDate, formatInterval, formatScore } from '../../../app/format'
import { defineMessages, useLocalize, useMessages } from '../../../app/language'
import { type Column, DataTable } from '../../../components/DataTable'
import { Panel } from '../../../components/Page'
import { Figure } from '../../../components/Stat'
import { terms } from '../terms'
import { ChangeChart } from './ChangeChart'
import { type EvaluationRun, formatChange, runNames } from './names'

type Result = EvaluationRun['result']
type Score = Result['systems'][number]

const messages = defineMessages({
  en: {
    title: 'Accuracy on the test set',
    scored: ({ scored, locked }: Result) =>
      `${formatCount(scored)} of ${counted(locked, 'test instance')} have a label. Intervals are 95%; p is from a paired test against the baseline.`,
    system: 'Model',
    change: 'Change, in points',
    wonLost: 'Won / lost',
    verdict: 'Verdict',
    oracle: 'Oracle, not a result',
    chart: 'Change from the baseline, in points',
    learned: {
      baseline: () => 'The source as it was added',
      weighted: () => 'The source, weighted by density ratio',
      cleaned: ({ decisions }: Result) => `The source after ${counted(decisions, 'decision')}`,
      taught: ({ taught }: Result) => `Cleaned, plus ${counted(taught, 'target label')}`,
      pruned: () => 'Less what misleads on labels outside the test set',
      oracle: () => 'As in the paper: the same labels select and score',
    },
  },
  ja: {
    title: 'テストセットでの正解率',
    scored: ({ scored, locked }) =>
      `テスト事例 ${formatCount(locked)} 件のうち、ラベルのある ${formatCount(scored)} 件で採点。区間は 95%、p 値はベースラインとの対応のある検定です。`,
    system: 'モデル',
    change: '差（ポイント）',
    wonLost: '勝 / 負',
    verdict: '結論',
    oracle: 'オラクル（参考値）',
    chart: 'ベースラインとの差（ポイント）',
    learned: {
      baseline: () => '追加したままのソース',
      weighted: () => '密度比で重み付けしたソース',
      cleaned: ({ decisions }) => `${formatCount(decisions)} 件の判定を反映したソース`,
      taught: ({ taught }) => `点検後のソースとラベル ${formatCount(taught)} 件`,
      pruned: () => 'テストセット外のラベルで有害な事例を除外',
      oracle: () => '論文と同じく、選別と採点に同じラベルを使用',
    },
  },
})

const formatP = (p: number) => (p < 0.001 ? '< 0.001' : formatScore(p))

const VERDICT_COLORS = { gain: 'teal', loss: 'red', none: 'gray' }

export function Systems({ run, onOpen }: { run: EvaluationRun; onOpen: (choice: OutcomeChoice) => void }) {
  const t = useMessages(messages)
  const names = useMessages(runNames)
  const localize = useLocalize()
  const { copies } = useMessages(terms)
  const { result, settings } = run
  const tested = ({ system, change }: Score) => (system === 'oracle' ? null : change)
  const changes = result.systems.flatMap((score) => {
    const change = tested(score)
    return change ? { ...change, label: names.systems[score.system] } : []
  })
  const columns: Column<Score>[] = [
    {
      id: 'system',
      title: t.system,
      render: ({ system }) => (
        <>
          <b>{names.systems[system]}</b>
          <Text size="xs" c="dimmed">
            {t.learned[system](result)}
          </Text>
        </>
      ),
    },
    {
      id: 'accuracy',
      title: names.accuracy,
      numeric: true,
      render: ({ system, accuracy, interval }) => (
        <>
          <Figure onOpen={() => onOpen({ run: run.id, system })}>{formatScore(accuracy)}</Figure>{' '}
          <Text span size="xs" c="dimmed">
            {formatInterval(interval)}
          </Text>
        </>
      ),
    },
    {
      id: 'change',
      title: t.change,
      numeric: true,
      render: (score) =>
        score.change && formatChange(score.change.difference, tested(score)?.interval ?? null),
    },
    {
      id: 'won',
      title: t.wonLost,
      numeric: true,
      render: ({ change }) => change && `${change.won} / ${change.lost}`,
    },
    { id: 'p', title: 'p', numeric: true, render: (score) => tested(score) && formatP(score.change!.p) },
    {
      id: 'verdict',
      title: t.verdict,
      render: ({ system, change, noVerdict }) =>
        noVerdict ? (
          <Text size="xs" c="dimmed" maw={220}>
            {localize(noVerdict)}
          </Text>
        ) : (
          change && (
            <Badge miw="max-content" color={system === 'oracle' ? 'yellow' : VERDICT_COLORS[change.verdict]}>
              {system === 'oracle' ? t.oracle : names.verdicts[change.verdict]}
            </Badge>
          )
        ),
    },
  ]
  return (
    <Panel
      title={t.title}
      description={result.copies ? `${t.scored(result)} ${copies(result.copies)}` : t.scored(result)}
      actions={
        <Text size="xs" c="dimmed">
          {names.classifiers[settings.classifier]} · {formatDate(run.createdAt)}
        </Text>
      }
    >
      <DataTable label={t.title} columns={columns} rows={result.systems} />
      <ChangeChart title={t.chart} changes={changes} />
    </Panel>
  )
}
