import { Button, Checkbox, Group, NumberInput, Select, Stack, Text } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { api, type Inputs, trpc } from '../../../app/api'
import { formatCount } from '../../../app/format'
import { finishJob } from '../../../app/jobs'
import { defineMessages, useLocalize, useMessages } from '../../../app/language'
import { screenLink } from '../../../app/location'
import { handler, notifySaved } from '../../../app/notify'
import { ExportDialog, ExportRows } from '../../../components/ExportDialog'
import { Loaded } from '../../../components/Loaded'
import { Panel } from '../../../components/Page'
import { chooseSavePath } from '../../../files/choose'
import { type Overview, useQuestion, useScore, useSystem } from './choices'
import { RankedPairs } from './RankedPairs'
import { ThresholdCurve, ThresholdFigures } from './ThresholdFigures'

const messages = defineMessages({
  en: {
    sample: '1. Rate a random sample',
    sampleHelp:
      'Half of it chooses the threshold, and the other half shows how good the kept pairs are. About 200 pairs make a start.',
    judged: (pairs: string) => `Pairs of the sample rated so far: ${pairs}`,
    rate: (pairs: string, isMore: boolean): string =>
      isMore ? `Rate up to ${pairs} pairs` : `Draw and rate ${pairs} pairs`,
    assign: 'Share out to a team',
    choose: '2. Choose a threshold',
    good: 'A good pair has',
    orMore: (point: string) => `${point} or more`,
    precision: 'Precision wanted',
    at: 'Or your own threshold',
    lower: 'Lower scores are better',
    kept: '3. Export the kept pairs',
    keptHelp: 'Those nearest the threshold come first.',
    exportTitle: 'Export the kept pairs',
  },
  ja: {
    sample: '1. 無作為サンプルを評価する',
    sampleHelp: '半分でしきい値を選び、残りの半分で、残るペアの質を確かめます。まず 200 ペアほどが目安です。',
    judged: (pairs) => `サンプルのうち評価済み: ${pairs} ペア`,
    rate: (pairs, isMore) => (isMore ? `${pairs} ペアまで評価する` : `${pairs} ペアを抽出して評価する`),
    assign: 'チームに割り当てる',
    choose: '2. しきい値を選ぶ',
    good: '良いペアの条件',
    orMore: (point) => `${point} 以上`,
    precision: '目標の適合率',
    at: 'しきい値を直接指定',
    lower: 'スコアが低いほど良い',
    kept: '3. 残したペアを書き出す',
    keptHelp: 'しきい値に近いものから並んでいます。',
    exportTitle: '残したペアの書き出し',
  },
})

const SAMPLE_STEP = 200

function Sample({ judged, outputs }: { judged: number; outputs: number }) {
  const t = useMessages(messages)
  const size = Math.min(outputs, SAMPLE_STEP * (Math.floor(judged / SAMPLE_STEP) + 1))
  const actions = judged < outputs && (
    <>
      <Button component="a" variant="default" href={screenLink('assign', { source: 'pair-sample' })}>
        {t.assign}
      </Button>
      <Button component="a" href={screenLink('rate', { queue: `pair-sample:${size}` })}>
        {t.rate(formatCount(size), judged > 0)}
      </Button>
    </>
  )
  return (
    <Panel title={t.sample} description={t.sampleHelp} actions={actions}>
      <Text size="sm">{t.judged(formatCount(judged))}</Text>
    </Panel>
  )
}

function ExportKept({ plan, kept }: { plan: Inputs['pairs']['metrics']['estimate']; kept: number }) {
  const t = useMessages(messages)
  const save = handler(async (format: string) => {
    const file = await chooseSavePath({
      title: t.exportTitle,
      name: `kept-pairs.${format}`,
      extensions: [format],
    })
    if (!file) return
    await finishJob(await api.pairs.metrics.keep.mutate({ ...plan, file }))
    notifySaved(file)
  })
  return (
    <ExportDialog title={t.exportTitle}>
      {(close) => (
        <ExportRows
          count={kept}
          onSave={(format) => {
            close()
            save(format)
          }}
        />
      )}
    </ExportDialog>
  )
}

/** A number box holds text while it is empty or half typed, as with "0.". */
const numberIn = (typed: number | string) =>
  typed === '' || Number.isNaN(Number(typed)) ? undefined : Number(typed)

export function Threshold({ overview, questions }: { overview: Overview; questions: Overview['questions'] }) {
  const [t, localize] = [useMessages(messages), useLocalize()]
  const [question, score, system] = [useQuestion(questions), useScore(overview), useSystem(overview)]
  const [percent, setPercent] = useState<number | string>(90)
  // These belong to one question or one score, and would mean something else for another.
  const [goodByQuestion, setGood] = useState(new Map<string, string | null>())
  const [byScore, setByScore] = useState(new Map<string, { typed: number | string; lower: boolean }>())
  const { typed, lower } = byScore.get(score.name) ?? { typed: '', lower: false }
  const change = (changed: object) =>
    setByScore(new Map(byScore).set(score.name, { typed, lower, ...changed }))
  const plan = {
    score: score.name,
    question: question.kind,
    system: system.name,
    good: goodByQuestion.get(question.kind) ?? question.good,
    precision: Math.min(100, numberIn(percent) ?? 90) / 100,
    at: numberIn(typed),
    lower,
  }
  const query = useQuery(trpc.pairs.metrics.estimate.queryOptions(plan))
  const answers = question.choices
    .filter(({ verdict }) => verdict === question.good || !['text', 'choices'].includes(question.type))
    .map(({ verdict, title }) => ({
      value: verdict,
      label: question.type === 'scale' ? t.orMore(verdict) : localize(title),
    }))
  const estimate = query.data
  return (
    <Stack>
      {estimate && <Sample judged={estimate.judged} outputs={overview.outputs} />}
      <Panel title={t.choose}>
        <Group align="flex-end">
          {score.select}
          {questions.length > 1 && question.select}
          <Select
            label={t.good}
            w={140}
            data={answers}
            value={plan.good}
            onChange={(good) => setGood(new Map(goodByQuestion).set(question.kind, good))}
          />
          {system.select}
          <NumberInput
            label={t.precision}
            w={130}
            suffix="%"
            max={100}
            allowNegative={false}
            disabled={plan.at !== undefined}
            value={percent}
            onChange={setPercent}
          />
          <NumberInput
            label={t.at}
            w={160}
            hideControls
            value={typed}
            onChange={(value) => change({ typed: value })}
          />
        </Group>
        <Checkbox
          label={t.lower}
          checked={lower}
          onChange={(event) => change({ lower: event.target.checked })}
        />
        <Loaded query={query}>
          {(loaded) => <ThresholdFigures estimate={loaded} isTyped={plan.at !== undefined} />}
        </Loaded>
      </Panel>
      {estimate && <ThresholdCurve estimate={estimate} score={score.title} />}
      {estimate && estimate.threshold !== null && !query.isPlaceholderData && (
        <Panel
          title={t.kept}
          description={t.keptHelp}
          actions={<ExportKept plan={{ ...plan, at: estimate.threshold }} kept={estimate.kept} />}
        >
          <RankedPairs
            key={JSON.stringify(plan)}
            score={score.name}
            system={system.name}
            title={score.title}
            descending={lower}
            {...{ [lower ? 'to' : 'from']: estimate.threshold }}
          />
        </Panel>
      )}
    </Stack>
  )
}
