import { Badge, Text } from '@mantine/core'
import type { OutcomeChoice } from '../../../../main/hosts/api/types'
import { counted, formatCount, formatScore } from '../../../app/format'
import { defineMessages, useLocalize, useMessages } from '../../../app/language'
import { type Column, DataTable } from '../../../components/DataTable'
import { Panel } from '../../../components/Page'
import { Figure } from '../../../components/Stat'
import { EstimateText } from '../../../components/estimates'
import { terms } from '../terms'
import { ChangeChart } from './ChangeChart'
import { SaveResults } from './SaveResults'
import { type EvaluationRun, formatChange, runNames } from './names'

type Result = EvaluationRun['result']
type Score = Result['systems'][number]

const messages = defineMessages({
  en: {
    title: 'Scores',
    scored: ({ scored }: Result, on: string) => `${counted(scored, 'instance')} scored, using ${on}.`,
    unlabelled: (count: number) => `Test instances still without a label: ${formatCount(count)}.`,
    legend:
      'Accuracy is the share of right answers. Macro-F1 counts every class equally. MCC is 0 for guessing and 1 for no mistake. Brackets are 95% intervals.',
    system: 'Model',
    changes: 'Changes from the baseline',
    changesHelp:
      'In points. Won and lost count the instances that only this model, or only the baseline, got right. The verdict is on accuracy, from a paired test at p < 0.05.',
    wonLost: 'Won / lost',
    verdict: 'Verdict',
    oracle: 'Oracle, not a result',
    chart: 'Change in accuracy, in points',
  },
  ja: {
    title: '成績',
    scored: ({ scored }, on) => `${on}により ${formatCount(scored)} 件で採点。`,
    unlabelled: (count) => `ラベルのないテスト事例が ${formatCount(count)} 件あります。`,
    legend:
      '正解率は予測が当たった割合です。マクロ F1 はどのクラスも同じ重みで数えます。MCC は当て推量で 0、全問正解で 1 です。角括弧は 95% 区間です。',
    system: 'モデル',
    changes: 'ベースラインとの差',
    changesHelp:
      '単位はポイントです。勝と負は、このモデルだけ、またはベースラインだけが正解した事例の数です。結論は、正解率の対応のある検定（有意水準 5%）によります。',
    wonLost: '勝 / 負',
    verdict: '結論',
    oracle: 'オラクル（参考値）',
    chart: '正解率の差（ポイント）',
  },
})

const formatP = (p: number) => (p < 0.001 ? '< 0.001' : formatScore(p))

const VERDICT_COLORS = { gain: 'teal', loss: 'red', none: 'gray' }

function Verdict({ isOracle, change, noVerdict }: Score) {
  const t = useMessages(messages)
  const { verdicts } = useMessages(runNames)
  const localize = useLocalize()
  if (noVerdict) {
    return (
      <Text size="xs" c="dimmed" maw={220}>
        {localize(noVerdict)}
      </Text>
    )
  }
  return (
    change && (
      <Badge miw="max-content" color={isOracle ? 'yellow' : VERDICT_COLORS[change.verdict]}>
        {isOracle ? t.oracle : verdicts[change.verdict]}
      </Badge>
    )
  )
}

export function Systems({ run, onOpen }: { run: EvaluationRun; onOpen: (choice: OutcomeChoice) => void }) {
  const t = useMessages(messages)
  const names = useMessages(runNames)
  const localize = useLocalize()
  const { copies } = useMessages(terms)
  const { result } = run

  const columns: Column<Score>[] = [
    {
      id: 'system',
      title: t.system,
      render: ({ title, about }) => (
        <>
          <b>{localize(title)}</b>
          <Text size="xs" c="dimmed">
            {localize(about)}
          </Text>
        </>
      ),
    },
    {
      id: 'accuracy',
      title: names.measures.accuracy,
      numeric: true,
      render: ({ system, accuracy, interval }) => (
        <Figure onOpen={() => onOpen({ run: run.id, system })}>
          <EstimateText value={accuracy} interval={interval} />
        </Figure>
      ),
    },
    ...(['macroF1', 'mcc'] as const).map((id): Column<Score> => ({
      id,
      title: id === 'mcc' ? 'MCC' : names.measures[id],
      numeric: true,
      render: (score) => <EstimateText value={score[id] ?? null} interval={score[`${id}Interval`] ?? null} />,
    })),
    { id: 'verdict', title: t.verdict, render: (score) => <Verdict {...score} /> },
  ]
  const unlabelled = result.design?.scoredOn === 'folds' ? 0 : result.locked - result.scored
  const notes = [
    t.scored(result, localize(run.scoredOn)),
    unlabelled > 0 && t.unlabelled(unlabelled),
    result.copies && copies(result.copies),
    t.legend,
  ]
  return (
    <Panel title={t.title} description={notes.filter(Boolean).join(' ')}>
      <DataTable label={t.title} columns={columns} rows={result.systems} />
      <SaveResults title={t.title} table="scores" run={run.id} />
    </Panel>
  )
}

export function Changes({ run }: { run: EvaluationRun }) {
  const t = useMessages(messages)
  const { measures } = useMessages(runNames)
  const localize = useLocalize()
  const rows = run.result.systems.flatMap(({ title, isOracle, change, macroF1Change }) =>
    change && !isOracle ? { ...change, label: localize(title), macroF1Change } : [],
  )
  if (rows.length === 0) return null
  const columns: Column<(typeof rows)[number]>[] = [
    { id: 'system', title: t.system, render: ({ label }) => label },
    {
      id: 'accuracy',
      title: measures.accuracy,
      numeric: true,
      render: ({ difference, interval }) => formatChange(difference, interval),
    },
    {
      id: 'macroF1',
      title: measures.macroF1,
      numeric: true,
      render: ({ macroF1Change: change }) => change && formatChange(change.difference, change.interval),
    },
    { id: 'won', title: t.wonLost, numeric: true, render: ({ won, lost }) => `${won} / ${lost}` },
    { id: 'p', title: 'p', numeric: true, render: ({ p }) => formatP(p) },
  ]
  return (
    <Panel title={t.changes} description={t.changesHelp}>
      <ChangeChart title={t.chart} changes={rows} />
      <DataTable label={t.changes} columns={columns} rows={rows} />
      <SaveResults title={t.changes} table="changes" run={run.id} />
    </Panel>
  )
}
