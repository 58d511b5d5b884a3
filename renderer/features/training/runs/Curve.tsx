import { Button, Group, Stack, Text } from '@mantine/core'
import { IconChartLine } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { api, type Outputs, trpc } from '../../../app/api'
import { counted, formatCount } from '../../../app/format'
import { defineMessages, useLocalize, useMessages } from '../../../app/language'
import { keysOf } from '../../../app/records'
import { type Column, DataTable } from '../../../components/DataTable'
import { Empty } from '../../../components/Empty'
import { Loaded } from '../../../components/Loaded'
import { Panel } from '../../../components/Page'
import { EstimateText } from '../../../components/estimates'
import type { Overview } from '../TrainingPage'
import { useOneJob } from '../use-one-job'
import { SaveResults } from './SaveResults'
import { MeasureChoice, ScoreLines } from './ScoreLines'
import { StaleNote } from './StaleNote'
import { canScore, type Measure, runNames } from './names'

const messages = defineMessages({
  en: {
    title: 'Learning curve',
    help: 'Models that learn from more and more labels are scored on the same instances. While the curve still rises, more labels will pay.',
    draw: 'Draw the curve',
    empty: 'No curve yet',
    unknown: 'Label the test set first, as the curve is scored on it.',
    counts: { target: 'Target labels', source: 'Training labels' },
    learned: 'Learned from',
    lines: {
      with: 'The source and the target labels',
      target: 'The target labels alone',
      source: 'The source',
    },
    scored: (count: number, on: string) =>
      `${counted(count, 'instance')} scored, using ${on}. The bands are 95% intervals.`,
  },
  ja: {
    title: '学習曲線',
    help: 'ラベルの数を変えて学習したモデルを、同じ事例で採点します。曲線が上り続けている間は、ラベルを増やす価値があります。',
    draw: '曲線を求める',
    empty: 'まだ求めていません',
    unknown: '曲線はテストセットで採点します。先にテストセットにラベルを付けてください。',
    counts: { target: 'ターゲットのラベル数', source: '学習に使うラベル数' },
    learned: '学習データ',
    lines: { with: 'ソースとターゲットのラベル', target: 'ターゲットのラベルのみ', source: 'ソース' },
    scored: (count, on) => `${on}により ${formatCount(count)} 件で採点。帯は 95% 区間です。`,
  },
})

type CurveRun = NonNullable<Outputs['training']['models']['curve']>
type Point = CurveRun['result']['points'][number]

const estimateOf = (point: Point, measure: Measure) => ({
  value: point[measure],
  interval: measure === 'accuracy' ? point.interval : point.macroF1Interval,
})

function Drawn({ result: { counts, points, scored }, scoredOn }: CurveRun) {
  const t = useMessages(messages)
  const { measures } = useMessages(runNames)
  const localize = useLocalize()
  const [measure, setMeasure] = useState<Measure>('accuracy')
  const lineOf = ({ withSource }: Point) => t.lines[withSource ? 'with' : counts]
  const columns: Column<Point>[] = [
    { id: 'line', title: t.learned, value: lineOf },
    { id: 'labels', title: t.counts[counts], numeric: true, value: ({ labels }) => labels },
    ...keysOf(measures).map((id): Column<Point> => ({
      id,
      title: measures[id],
      numeric: true,
      render: (point) => <EstimateText {...estimateOf(point, id)} />,
    })),
  ]
  return (
    <Panel
      title={t.title}
      description={t.scored(scored, localize(scoredOn))}
      actions={<MeasureChoice value={measure} onChange={setMeasure} />}
    >
      <ScoreLines
        title={t.title}
        measure={measure}
        x={{ label: t.counts[counts], zero: true }}
        points={points.map((point) => ({
          line: lineOf(point),
          x: point.labels,
          ...estimateOf(point, measure),
        }))}
      />
      <DataTable
        label={t.title}
        columns={columns}
        rows={points.toSorted((a, b) => Number(b.withSource) - Number(a.withSource))}
      />
      <SaveResults title={t.title} table="curve" />
    </Panel>
  )
}

export function Curve({ overview }: { overview: Overview }) {
  const t = useMessages(messages)
  const query = useQuery(trpc.training.models.curve.queryOptions())
  const draw = useOneJob(trpc.training.models.drawCurve, api.training.models.drawCurve.mutate)
  const isPossible = canScore(overview)
  return (
    <Stack gap="sm">
      <Group wrap="nowrap">
        <Text size="xs" c="dimmed" flex={1}>
          {t.help}
        </Text>
        <Button disabled={!isPossible} loading={draw.isRunning} onClick={() => draw.start({})}>
          {t.draw}
        </Button>
      </Group>
      <Loaded query={query}>
        {(run) =>
          run ? (
            <>
              {run.isStale && <StaleNote />}
              <Drawn {...run} />
            </>
          ) : (
            <Empty icon={IconChartLine} title={t.empty} description={!isPossible && t.unknown} />
          )
        }
      </Loaded>
    </Stack>
  )
}
