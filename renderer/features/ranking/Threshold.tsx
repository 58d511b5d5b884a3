import { Drawer, Group, SimpleGrid, Slider, Stack, Text } from '@mantine/core'
import { useState } from 'react'
import type { RowFilter, ThresholdCounts } from '../../../main/hosts/api/types'
import { formatPercent } from '../../app/format'
import { defineMessages, useMessages } from '../../app/language'
import { ConfusionMatrix } from '../../components/ConfusionMatrix'
import { Panel } from '../../components/Page'
import { CURVE_WORDS } from './CurveChart'
import { RankedRows } from './RankedRows'
import { ScoreHistogram } from './ScoreHistogram'
import { formatSigned, type Summary, WORDS } from './messages'

const messages = defineMessages({
  en: {
    title: 'Threshold',
    description: (positive: string) =>
      `Drag the line or the slider. Rows that score at or above it are called ${positive}.`,
    matrix: 'Rows by label and by call',
    label: 'Label',
    called: 'Called',
  },
  ja: {
    title: 'しきい値',
    description: (positive) =>
      `線かスライダーを動かしてください。スコアがしきい値以上の行を「${positive}」と予測します。`,
    matrix: 'ラベルと予測ごとの行数',
    label: 'ラベル',
    called: '予測',
  },
})

/** The index of the point that calls every score from `score` up, or else of the first. */
export const pointFor = (curve: ThresholdCounts[], score: number) =>
  Math.max(
    0,
    curve.findLastIndex(({ threshold }) => threshold >= score),
  )

interface Props {
  summary: Summary
  curve: ThresholdCounts[]
  index: number
  onChange: (index: number) => void
}

export function Threshold({ summary, curve, index, onChange }: Props) {
  const t = useMessages(messages)
  const words = { ...useMessages(WORDS), ...useMessages(CURVE_WORDS) }
  const [opened, setOpened] = useState<{ title: string; filter: RowFilter }>()
  const { threshold, tp, fp } = curve[index]!
  const all = curve.at(-1)!
  const classes = [summary.positive, words.others(summary.positive)]
  const figures = [
    [t.title, formatSigned(threshold)],
    [words.precision, formatPercent(tp / (tp + fp), 1)],
    [words.recall, formatPercent(tp / all.tp, 1)],
    [words.falseRate, formatPercent(fp / all.fp, 1)],
  ]
  const open = (row: number, column: number) =>
    setOpened({
      title: `${t.label}: ${classes[row]} · ${t.called}: ${classes[column]}`,
      filter: { label: row === 0 ? 1 : 0, [column === 0 ? 'from' : 'under']: threshold },
    })
  // The curve runs from the highest score down, and the slider the other way.
  const mirrored = (position: number) => curve.length - 1 - position
  return (
    <Panel title={t.title} description={t.description(summary.positive)}>
      <SimpleGrid cols={2} spacing="xl">
        <ScoreHistogram
          summary={summary}
          threshold={threshold}
          onDrag={(score) => onChange(pointFor(curve, score))}
        />
        <Stack gap="sm">
          <Slider
            thumbLabel={t.title}
            label={null}
            max={curve.length - 1}
            value={mirrored(index)}
            onChange={(position) => onChange(mirrored(position))}
          />
          <Group justify="space-between" className="figures">
            {figures.map(([name, value]) => (
              <div key={name} role="group" aria-label={name}>
                <Text size="xs" c="dimmed">
                  {name}
                </Text>
                <Text fw={600}>{value}</Text>
              </div>
            ))}
          </Group>
          <ConfusionMatrix
            label={t.matrix}
            axes={[t.label, t.called]}
            classes={classes}
            counts={[
              [tp, all.tp - tp],
              [fp, all.fp - fp],
            ]}
            onOpen={open}
          />
        </Stack>
      </SimpleGrid>
      <Drawer
        opened={opened !== undefined}
        size={1000}
        title={opened?.title}
        onClose={() => setOpened(undefined)}
      >
        {opened && <RankedRows summary={summary} filter={opened.filter} />}
      </Drawer>
    </Panel>
  )
}
