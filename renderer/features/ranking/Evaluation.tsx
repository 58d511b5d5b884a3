import { Badge, SimpleGrid, Stack, Text } from '@mantine/core'
import { formatCount, formatInterval, formatScore } from '../../app/format'
import { defineMessages, useMessages } from '../../app/language'
import { DataTable } from '../../components/DataTable'
import { Panel } from '../../components/Page'
import { CURVE_WORDS, CurveChart } from './CurveChart'
import { type Decision, ESTIMATOR_NAMES, type Summary, WORDS } from './messages'

const messages = defineMessages({
  en: {
    title: 'Estimators compared',
    on: (positive: string, negative: string) =>
      `On ${positive} rows in the class and ${negative} outside it. Average precision is the precision averaged over every level of recall.`,
    roc: 'How much of the class passes, against how much of the rest, at every threshold. The dot is yours.',
    pr: 'A lower threshold finds more of the class, and lets in more of the rest. The dashed line is guessing.',
    interval: '95% interval',
    precision: 'Average precision',
    used: 'ranks these rows',
  },
  ja: {
    title: '推定法の比較',
    on: (positive, negative) =>
      `クラス内の ${positive} 行とクラス外の ${negative} 行で評価しています。平均適合率は、すべての再現率にわたる適合率の平均です。`,
    roc: 'しきい値ごとの、クラス内の行が通過する割合とクラス外の行が通過する割合です。点は現在のしきい値です。',
    pr: 'しきい値を下げると、見つかる行も誤って通過する行も増えます。破線は当て推量です。',
    interval: '95% 区間',
    precision: '平均適合率',
    used: 'このランキング',
  },
})

export function Evaluation({
  summary,
  decision: { threshold, labelled },
  evaluation: { sizes, results },
}: {
  summary: Summary
  decision: Decision
  evaluation: NonNullable<Summary['evaluation']>
}) {
  const t = useMessages(messages)
  const words = { ...useMessages(WORDS), ...useMessages(CURVE_WORDS) }
  const names = useMessages(ESTIMATOR_NAMES)
  const own = results.find(({ estimator }) => estimator === summary.estimator)!
  const marked = labelled && labelled.tp + labelled.fp > 0 ? { ...labelled, threshold } : undefined
  const curves = results.map(({ estimator, curve }) => ({ name: names[estimator], points: curve }))
  return (
    <Stack>
      <SimpleGrid cols={2}>
        {(['roc', 'pr'] as const).map((kind) => (
          <Panel key={kind} title={words[kind]} description={t[kind]}>
            <CurveChart kind={kind} curves={curves} marked={marked} height={210} />
          </Panel>
        ))}
      </SimpleGrid>

      <Panel
        title={t.title}
        description={`${t.on(formatCount(sizes.positive), formatCount(sizes.negative))} ${words.auc}`}
      >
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
        <Text size="xs" c="dimmed">
          {words.estimators}
        </Text>
      </Panel>
    </Stack>
  )
}
