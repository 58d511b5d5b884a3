import { Group, NativeSelect, SimpleGrid, Stack } from '@mantine/core'
import * as Plot from '@observablehq/plot'
import { useState } from 'react'
import type { ConditionResult } from '../../../../main/hosts/api/types'
import { formatCount } from '../../../app/format'
import { defineMessages, useMessages } from '../../../app/language'
import { Chart } from '../../../components/Chart'
import { type Column, DataTable } from '../../../components/DataTable'
import { Panel } from '../../../components/Page'
import { CURVE_WORDS, CurveChart } from '../CurveChart'
import { formatLambda, WORDS } from '../messages'
import { BesidePaper } from './AucTable'
import { useNames } from './names'

const messages = defineMessages({
  en: {
    condition: 'Condition',
    roc: 'How many virginica pass, against how many others, at every threshold, in the first draw.',
    scores: 'The log ratios of the first draw. The less virginica overlaps the others, the better.',
    distribution: 'Scores by species',
    instances: 'Instances',
    weights: 'Weights and unseen values',
    weightsHelp:
      'A weight is how much an attribute counts, and the published one is in parentheses. Under each species: its test instances whose value was unseen in training.',
    means: 'Mean likelihood ratio',
    meansHelp: 'Over the test instances of each species. Only virginica should be large.',
  },
  ja: {
    condition: '条件',
    roc: '1 回目の試行での、しきい値ごとの virginica とそれ以外の通過率です。',
    scores: '1 回目の試行の対数尤度比です。virginica とほかの種の重なりが小さいほど良い結果です。',
    distribution: '種ごとのスコアの分布',
    instances: '事例数',
    weights: '重みと未出現の値',
    weightsHelp:
      '重みは属性をどれだけ重視するかで、括弧内は発表された値です。種の列は、訓練に出現しなかった値を持つテスト事例の数です。',
    means: '尤度比の平均',
    meansHelp: '種ごとのテスト事例での平均です。virginica だけが大きいのが理想です。',
  },
})

type Result = ConditionResult['results'][number]

const formatRatio = (ratio: number) =>
  ratio >= 100 && ratio < 1e7 ? formatCount(Math.round(ratio)) : ratio.toPrecision(2)

function Distribution({ species, result }: { species: string[]; result: Result }) {
  const t = useMessages(messages)
  const { from, width, counts } = result.histogram
  const bars = counts.flatMap((own, index) =>
    own.map((count, bar) => ({
      name: species[index],
      from: from + bar * width,
      to: from + (bar + 1) * width,
      count,
    })),
  )
  return (
    <Chart
      title={t.distribution}
      series={species}
      options={{
        height: 250,
        marginTop: 26,
        marginBottom: 36,
        x: { label: useMessages(WORDS).logRatio },
        y: { label: t.instances, grid: true },
        marks: [
          Plot.rect(bars, { x1: 'from', x2: 'to', y1: 0, y2: 'count', fill: 'name', fillOpacity: 0.6 }),
        ],
      }}
    />
  )
}

function Tables({ condition, results }: { condition: ConditionResult; results: Result[] }) {
  const t = useMessages(messages)
  const words = useMessages(WORDS)
  const names = useNames()
  const { species, weights, paperWeights, unseen } = condition
  const bySpecies = <Row,>(valueOf: (row: Row, index: number) => number, format: (value: number) => string) =>
    species.map((name, index): Column<Row> => ({
      id: name,
      title: name,
      numeric: true,
      saved: (row) => valueOf(row, index),
      render: (row) => format(valueOf(row, index)),
    }))
  return (
    <>
      <Panel title={t.weights} description={t.weightsHelp}>
        <DataTable
          savable
          label={t.weights}
          rows={[...weights.keys()]}
          columns={[
            { id: 'attribute', title: words.attribute, value: (k) => `a${k + 1}` },
            {
              id: 'weight',
              title: words.weight,
              saved: (k) => weights[k]!,
              render: (k) => <BesidePaper ours={weights[k]!} paper={paperWeights?.[k]} />,
            },
            ...bySpecies<number>(
              (k, index) => unseen[index]![k]!,
              (count) => count.toFixed(0),
            ),
          ]}
        />
      </Panel>
      <Panel title={t.means} description={t.meansHelp}>
        <DataTable
          savable
          label={t.means}
          rows={results}
          columns={[
            { id: 'setting', title: words.estimator, saved: names.setting, render: names.setting },
            ...bySpecies<Result>((result, index) => result.meanRatios[index]!, formatRatio),
          ]}
        />
      </Panel>
    </>
  )
}

/** The curves, distributions, weights and unseen values of one condition of an experiment. */
export function ConditionDetails({ conditions }: { conditions: ConditionResult[] }) {
  const t = useMessages(messages)
  const words = { ...useMessages(WORDS), ...useMessages(CURVE_WORDS) }
  const names = useNames()
  const lambdas = conditions[0]!.results
    .filter(({ estimator }) => estimator === 'both')
    .map(({ lambda }) => lambda!)
  const [chosen, setChosen] = useState({
    condition: conditions.length - 1,
    lambda: lambdas.length - 1,
    result: 1,
  })
  const condition = conditions[chosen.condition]!
  const shown = condition.results.filter(({ lambda }) => !lambda || lambda === lambdas[chosen.lambda])
  // The automatic estimator goes first, to keep the colour it has on the Rank screen.
  const results = [shown.at(-1)!, ...shown.slice(0, -1)]
  const select = (name: keyof typeof chosen, label: string, options: string[]) => (
    <NativeSelect
      label={label}
      value={chosen[name]}
      data={options.map((option, index) => ({ value: String(index), label: option }))}
      onChange={(event) => setChosen({ ...chosen, [name]: Number(event.target.value) })}
    />
  )
  return (
    <Stack>
      <Group>
        {select('condition', t.condition, conditions.map(names.condition))}
        {lambdas.length > 0 && select('lambda', 'λ', lambdas.map(formatLambda))}
        {select('result', t.distribution, results.map(names.setting))}
      </Group>
      <SimpleGrid cols={2}>
        <Panel title={words.roc} description={t.roc}>
          <CurveChart
            kind="roc"
            curves={results.map((result) => ({ name: names.setting(result), points: result.curve }))}
          />
        </Panel>
        <Panel title={`${t.distribution}: ${names.setting(results[chosen.result]!)}`} description={t.scores}>
          <Distribution species={condition.species} result={results[chosen.result]!} />
        </Panel>
        <Tables condition={condition} results={results} />
      </SimpleGrid>
    </Stack>
  )
}
