import { Badge, Button, Drawer, Group, SimpleGrid, Slider, Stack, Text, TextInput } from '@mantine/core'
import { useState } from 'react'
import type { RowFilter } from '../../../main/hosts/api/types'
import { formatPercent } from '../../app/format'
import { defineMessages, useMessages } from '../../app/language'
import { ConfusionMatrix } from '../../components/ConfusionMatrix'
import { Panel } from '../../components/Page'
import { CURVE_WORDS } from './CurveChart'
import { RankedRows } from './RankedRows'
import { ScoreHistogram } from './ScoreHistogram'
import { type Decision, type Summary, WORDS } from './messages'
import type { ThresholdControl } from './use-threshold'

const messages = defineMessages({
  en: {
    title: 'Threshold',
    description:
      'A row passes if its log ratio is at least this. Drag the line or type a number. It is saved with the ranking and its model.',
    slider: 'Move the threshold',
    notNumber: 'Type a number, such as 1.5.',
    reset: 'Use the default',
    isDefault: (positive: string) =>
      `This is the default, where a row’s values just outweigh the odds against ${positive} in the training rows.`,
    precision: (positive: string) => `of the rows that pass are ${positive}`,
    recall: (positive: string) => `of the ${positive} rows pass`,
    oracle: 'Oracle',
    oracleHelp: 'The threshold or the model was chosen on these same rows, so new rows may do worse.',
    unlabelled:
      'These rows have no labels, so precision and recall are unknown. Review the rows that pass to see how many are right.',
    matrix: 'Rows by label and by result',
    label: 'Label',
    result: 'Result',
    results: ['Passes', 'Does not pass'],
  },
  ja: {
    title: 'しきい値',
    description:
      '対数尤度比がこの値以上の行が通過します。線をドラッグするか、数を入力してください。ランキングとモデルに保存されます。',
    slider: 'しきい値を動かす',
    notNumber: '1.5 のような数を入力してください。',
    reset: '既定値に戻す',
    isDefault: (positive) =>
      `既定値です。学習データでの「${positive}」の割合を考えに入れて、ちょうど五分五分になる点です。`,
    precision: (positive) => `通過した行のうち「${positive}」の割合`,
    recall: (positive) => `「${positive}」の行のうち通過した割合`,
    oracle: 'オラクル',
    oracleHelp: 'しきい値かモデルを同じ行で選んでいるため、新しい行では下がることがあります。',
    unlabelled:
      'ラベルがないため、適合率と再現率は分かりません。通過した行を確認すると、正しい行の数が分かります。',
    matrix: 'ラベルと結果ごとの行数',
    label: 'ラベル',
    result: '結果',
    results: ['通過', '不通過'],
  },
})

interface Props {
  summary: Summary
  decision: Decision
  control: ThresholdControl
}

function numberIn(text: string): number | undefined {
  const plain = text.normalize('NFKC').replace(/[−ー]/, '-').replace('。', '.').trim()
  return /^[+-]?(\d{1,9}\.?\d*|\.\d+)$/.test(plain) ? Number(plain) : undefined
}

/** Each number is saved as it is typed. */
function ThresholdInput({ value, onChange }: { value: number; onChange: (value: number) => void }) {
  const t = useMessages(messages)
  const [typed, setTyped] = useState<string>()
  const isUnfinished = /^[-−+]?\.?$/.test(typed ?? '')
  return (
    <TextInput
      aria-label={t.title}
      w={110}
      inputMode="decimal"
      value={typed ?? value}
      error={!isUnfinished && numberIn(typed!) === undefined && t.notNumber}
      onBlur={() => setTyped(undefined)}
      onChange={({ target }) => {
        setTyped(target.value)
        const number = numberIn(target.value)
        if (number !== undefined) onChange(number)
      }}
    />
  )
}

function Quality({ summary, decision: { labelled, threshold } }: Omit<Props, 'control'>) {
  const t = useMessages(messages)
  const words = { ...useMessages(WORDS), ...useMessages(CURVE_WORDS) }
  const [opened, setOpened] = useState<{ title: string; filter: RowFilter }>()
  if (!labelled) return <Text size="sm">{t.unlabelled}</Text>
  const { tp, fp, fn, tn, isOracle } = labelled
  const classes = [summary.positive, words.others(summary.positive)]
  const open = (row: number, column: number) =>
    setOpened({
      title: `${classes[row]} · ${t.results[column]}`,
      filter: { label: row === 0 ? 1 : 0, [column === 0 ? 'from' : 'under']: threshold },
    })
  return (
    <>
      <SimpleGrid cols={2} spacing="xs" className="figures">
        {(['precision', 'recall'] as const).map((name) => (
          <div key={name} role="group" aria-label={words[name]}>
            <Group gap={6}>
              <Text size="sm" fw={600}>{`${words[name]} ${formatPercent(labelled[name].value, 1)}`}</Text>
              {isOracle && (
                <Badge size="xs" color="yellow">
                  {t.oracle}
                </Badge>
              )}
            </Group>
            <Text size="xs" c="dimmed">
              {t[name](summary.positive)}
            </Text>
          </div>
        ))}
      </SimpleGrid>
      <ConfusionMatrix
        label={t.matrix}
        axes={[t.label, t.result]}
        classes={classes}
        columns={t.results}
        counts={[
          [tp, fn],
          [fp, tn],
        ]}
        onOpen={open}
      />
      {isOracle && <Text size="xs" c="dimmed">{`${t.oracle}: ${t.oracleHelp}`}</Text>}
      <Drawer
        opened={opened !== undefined}
        size={1000}
        title={opened?.title}
        onClose={() => setOpened(undefined)}
      >
        {opened && <RankedRows summary={summary} filter={opened.filter} />}
      </Drawer>
    </>
  )
}

const toHundredths = (score: number) => Math.round(100 * score) / 100

export function Threshold({ summary, decision, control }: Props) {
  const t = useMessages(messages)
  const value = control.tried ?? decision.threshold
  const min = Math.floor(100 * summary.histogram[0]!.from) / 100
  const max = Math.ceil(100 * summary.histogram.at(-1)!.to) / 100
  const within = (score: number) => toHundredths(Math.min(max, Math.max(min, score)))
  return (
    <Panel title={t.title} description={t.description}>
      <SimpleGrid cols={2} spacing="lg">
        <ScoreHistogram
          summary={summary}
          threshold={within(value)}
          onDrag={(score) => control.tryOut(within(score))}
          onDrop={(score) => control.save(within(score))}
        />
        <Stack gap="xs">
          <Group gap="sm" wrap="nowrap" align="flex-start">
            <ThresholdInput value={value} onChange={control.save} />
            <Slider
              flex={1}
              mt={10}
              thumbLabel={t.slider}
              label={null}
              min={min}
              max={max}
              step={0.01}
              value={value}
              onChange={control.tryOut}
              onChangeEnd={control.save}
            />
            <Button variant="subtle" px="xs" disabled={decision.isDefault} onClick={control.reset}>
              {t.reset}
            </Button>
          </Group>
          <Quality summary={summary} decision={decision} />
          {decision.isDefault && (
            <Text size="xs" c="dimmed">
              {t.isDefault(summary.positive)}
            </Text>
          )}
        </Stack>
      </SimpleGrid>
    </Panel>
  )
}
