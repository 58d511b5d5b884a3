import { Anchor, Badge, Box, Button, Group, Modal, Stack, Text, Textarea, TextInput } from '@mantine/core'
import { useMutation, useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { trpc } from '../../../app/api'
import { formatDate, formatScore } from '../../../app/format'
import { defineMessages, language, useLocalize, useMessages } from '../../../app/language'
import { screenLink } from '../../../app/location'
import { wordsOf } from '../../../app/notify'
import { type Column, DataTable } from '../../../components/DataTable'
import { Loaded } from '../../../components/Loaded'
import { Panel } from '../../../components/Page'
import { terms } from '../terms'
import { SaveResults } from './SaveResults'
import { MeasureChoice, ScoreLines } from './ScoreLines'
import { type EvaluationRun, type Measure, runNames } from './names'

const messages = defineMessages({
  en: {
    title: 'Run history',
    when: 'Run',
    legend: 'Each model’s column has its accuracy.',
    decisions: 'Decisions',
    scored: 'Scored',
    edit: 'Name and note',
    save: 'Save',
    chart: 'Scores over the runs',
    alike: (on: string) => `The runs that were scored like the latest, using ${on}.`,
    empty: 'No run yet. Each run is kept here with its settings, seed and results.',
    caution: 'Choosing among many runs by these scores makes the best of them optimistic.',
  },
  ja: {
    title: '実行履歴',
    when: '実行',
    legend: '各モデルの列は正解率です。',
    decisions: '判定数',
    scored: '採点数',
    edit: '名前とメモ',
    save: '保存',
    chart: '実行ごとの成績',
    alike: (on) => `最新の実行と同じく、${on}で採点した実行です。`,
    empty: 'まだ実行していません。実行するたびに、設定・シード・結果がここに残ります。',
    caution: 'この正解率を見て多くの実行から選ぶと、最良の値は楽観的になります。',
  },
})

function LabelDialog({ run, onClose }: { run: EvaluationRun; onClose: () => void }) {
  const t = useMessages(messages)
  const names = useMessages(runNames)
  const localize = useLocalize()
  const [name, setName] = useState(run.settings.name ?? '')
  const [note, setNote] = useState(run.settings.note ?? '')
  const save = useMutation(
    trpc.training.models.labelRun.mutationOptions({ onSuccess: onClose, onError: () => {} }),
  )
  return (
    <Modal opened onClose={onClose} title={names.run(run.id)}>
      <Stack>
        <TextInput
          data-autofocus
          label={names.name}
          maxLength={200}
          value={name}
          error={save.error && localize(wordsOf(save.error))}
          onChange={(event) => setName(event.target.value)}
        />
        <Textarea
          label={names.note}
          maxLength={2000}
          rows={4}
          value={note}
          onChange={(event) => setNote(event.target.value)}
        />
        <Button
          ml="auto"
          loading={save.isPending}
          onClick={() => save.mutate({ run: String(run.id), name, note })}
        >
          {t.save}
        </Button>
      </Stack>
    </Modal>
  )
}

/** As many as can be named along the axis. */
const MOST_TICKS = 8
const TICK_LENGTH = 14

/** Scores on other instances would not compare, so only the runs like the latest are drawn. */
function HistoryChart({ runs }: { runs: EvaluationRun[] }) {
  const t = useMessages(messages)
  const names = useMessages(runNames)
  const localize = useLocalize()
  const [measure, setMeasure] = useState<Measure>('accuracy')
  const { scoredOn, settings: latest } = runs[0]!
  const alike = runs
    .filter((run) => run.scoredOn.en === scoredOn.en && run.settings.target === latest.target)
    .reverse()
  if (alike.length < 2) return null
  const points = alike.flatMap(({ result }, x) =>
    result.systems.flatMap(({ title, isOracle, system, [measure]: value }) =>
      isOracle || system === 'majority' || value === undefined ? [] : { line: localize(title), x, value },
    ),
  )
  function tickFormat(at: number) {
    const { id, settings, createdAt } = alike[at]!
    const name = Array.from(settings.name || names.run(id))
    const day = new Date(createdAt).toLocaleDateString(language.get(), { month: 'short', day: 'numeric' })
    return `${name.slice(0, TICK_LENGTH).join('')}${name.length > TICK_LENGTH ? '…' : ''}\n${day}`
  }
  const ticks = [...alike.keys()].filter(
    (at) => (alike.length - 1 - at) % Math.ceil(alike.length / MOST_TICKS) === 0,
  )
  return (
    <Panel
      title={t.chart}
      description={t.alike(localize(scoredOn))}
      actions={<MeasureChoice value={measure} onChange={setMeasure} />}
    >
      <ScoreLines
        title={t.chart}
        measure={measure}
        points={points}
        x={{ label: null, inset: 50, ticks, tickFormat }}
      />
    </Panel>
  )
}

function RunTable({ runs }: { runs: EvaluationRun[] }) {
  const t = useMessages(messages)
  const names = useMessages(runNames)
  const { seed, roles } = useMessages(terms)
  const localize = useLocalize()
  const [edited, edit] = useState<EvaluationRun>()

  const scores = runs.flatMap(({ result }) => result.systems)
  const accuracyColumns = ['baseline', 'weighted', 'cleaned', 'taught'].flatMap(
    (id): Column<EvaluationRun> | [] => {
      const title = scores.find(({ system }) => system === id)?.title
      const value = ({ result }: EvaluationRun) =>
        result.systems.find(({ system }) => system === id)?.accuracy
      return title
        ? { id, title: localize(title), numeric: true, value, render: (run) => formatScore(value(run)) }
        : []
    },
  )
  const settingsOf = ({ settings, scoredOn, result }: EvaluationRun) => [
    names.classifiers[settings.classifier],
    localize(scoredOn),
    settings.target && `${roles.target} ${settings.target}`,
    ...(result.systems.some(({ system }) => system === 'weighted')
      ? [names.estimators[settings.estimator], names.weightings[settings.weighting]]
      : []),
    `${seed} ${settings.seed}`,
  ]
  const columns: Column<EvaluationRun>[] = [
    {
      id: 'when',
      title: t.when,
      value: ({ id }) => id,
      render(run) {
        const { id, settings, createdAt, isStale } = run
        return (
          <Box miw={190}>
            <Anchor fw={600} inherit href={screenLink('runs', { run: String(id) })}>
              {settings.name || names.run(id)}
            </Anchor>{' '}
            {isStale && <Badge color="yellow">{names.stale}</Badge>}
            <Text size="xs" c="dimmed">
              {[formatDate(createdAt), ...settingsOf(run)].filter(Boolean).join(' · ')}
            </Text>
            <Text size="xs" style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
              {settings.note}
            </Text>
            <Button
              size="compact-xs"
              variant="default"
              mt={4}
              aria-label={`${t.edit}: ${names.run(id)}`}
              onClick={() => edit(run)}
            >
              {t.edit}
            </Button>
          </Box>
        )
      },
    },
    { id: 'decisions', title: t.decisions, numeric: true, value: ({ result }) => result.decisions },
    { id: 'scored', title: t.scored, numeric: true, value: ({ result }) => result.scored },
    ...accuracyColumns,
  ]
  return (
    <>
      <DataTable label={t.title} columns={columns} rows={runs} empty={t.empty} />
      {edited && <LabelDialog run={edited} onClose={() => edit(undefined)} />}
    </>
  )
}

export function History() {
  const t = useMessages(messages)
  const query = useQuery(trpc.training.models.evaluations.queryOptions())
  return (
    <Loaded query={query}>
      {(runs) => (
        <Stack gap="sm">
          {runs.length > 1 && <HistoryChart runs={runs} />}
          <RunTable runs={runs} />
          <Group>
            <Text size="xs" c="dimmed">
              {runs.length > 0 && t.legend} {runs.length > 1 && t.caution}
            </Text>
            {runs.length > 0 && <SaveResults title={t.title} table="runs" />}
          </Group>
        </Stack>
      )}
    </Loaded>
  )
}
