import { Badge, SimpleGrid, Stack } from '@mantine/core'
import { useState } from 'react'
import { formatCount, formatInterval, formatScore } from '../../app/format'
import { defineMessages, useMessages } from '../../app/language'
import { DataTable } from '../../components/DataTable'
import { Panel } from '../../components/Page'
import { CURVE_WORDS, CurveChart } from './CurveChart'
import { HISTOGRAM_TITLE, ScoreHistogram } from './ScoreHistogram'
import { pointFor, Threshold } from './Threshold'
import { ESTIMATOR_NAMES, type Summary, WORDS } from './messages'

const messages = defineMessages({
  en: {
    title: 'Estimators compared',
    on: (positive: string, negative: string) =>
      `On ${positive} rows in the class and ${negative} outside it. Ties count half.`,
    interval: '95% interval',
    precision: 'Average precision',
    used: 'ranks these rows',
    none: 'Evaluating needs rows of both classes that were not learned from, and this ranking has none.',
  },
  ja: {
    title: '推定法の比較',
    on: (positive, negative) =>
      `クラス内の ${positive} 行とクラス外の ${negative} 行で評価しています。同点は半分と数えます。`,
    interval: '95% 区間',
    precision: '平均適合率',
    used: 'このランキング',
    none: '評価には、学習に使っていない両方のクラスの行が必要ですが、このランキングにはありません。',
  },
})

function Results({
  summary,
  evaluation: { sizes, results },
}: {
  summary: Summary
  evaluation: NonNullable<Summary['evaluation']>
}) {
  const t = useMessages(messages)
  const words = { ...useMessages(WORDS), ...useMessages(CURVE_WORDS) }
  const names = useMessages(ESTIMATOR_NAMES)
  const own = results.find(({ estimator }) => estimator === summary.estimator)!
  // At first, the score above which the class is more likely than not, given its share of the training rows.
  const [index, setIndex] = useState(() =>
    pointFor(own.curve, Math.log(summary.trained.negative / summary.trained.positive)),
  )
  const curves = results.map(({ estimator, curve }) => ({ name: names[estimator], points: curve }))
  return (
    <Stack>
      <SimpleGrid cols={2}>
        {(['roc', 'pr'] as const).map((kind) => (
          <Panel key={kind} title={words[kind]}>
            <CurveChart kind={kind} curves={curves} marked={own.curve[index]} height={210} />
          </Panel>
        ))}
      </SimpleGrid>
      <Threshold summary={summary} curve={own.curve} index={index} onChange={setIndex} />
      <Panel title={t.title} description={t.on(formatCount(sizes.positive), formatCount(sizes.negative))}>
        <DataTable
          label={t.title}
          savable
          rows={results}
          columns={[
            {
              id: 'name',
              title: words.estimator,
              saved: (row) => names[row.estimator],
              render: (row) => (
                <>
                  {names[row.estimator]} {row === own && <Badge>{t.used}</Badge>}
                </>
              ),
            },
            {
              id: 'auc',
              title: 'AUC',
              numeric: true,
              value: (row) => row.auc,
              saved: ({ auc, interval }) => ({ value: auc, interval }),
              render: (row) => formatScore(row.auc),
            },
            {
              id: 'interval',
              title: t.interval,
              numeric: true,
              render: (row) => formatInterval(row.interval),
            },
            {
              id: 'precision',
              title: t.precision,
              numeric: true,
              value: (row) => row.averagePrecision,
              render: (row) => formatScore(row.averagePrecision),
            },
          ]}
        />
      </Panel>
    </Stack>
  )
}

export function Evaluation({ summary }: { summary: Summary }) {
  const t = useMessages(messages)
  const title = useMessages(HISTOGRAM_TITLE)
  if (summary.evaluation) return <Results summary={summary} evaluation={summary.evaluation} />
  return (
    <Panel title={title} description={t.none}>
      <ScoreHistogram summary={summary} />
    </Panel>
  )
}
