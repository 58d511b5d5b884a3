import { Badge, Button, Group, Stack, Text } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useEffect, useEffectEvent, useState } from 'react'
import type { InstanceFilter, InstanceSort } from '../../../../main/hosts/api/types'
import { api, trpc } from '../../../app/api'
import { counted, formatCount, formatScore } from '../../../app/format'
import { useJob } from '../../../app/jobs'
import { defineMessages, useLocalize, useMessages } from '../../../app/language'
import { notify } from '../../../app/notify'
import { type Column, DataTable } from '../../../components/DataTable'
import { KeyButton } from '../../../components/KeyButton'
import { Loaded } from '../../../components/Loaded'
import { useTableView } from '../../../components/table-view'
import { describeAnswer } from '../../../core/review/cards'
import { REVIEW_KEYS } from '../../../core/review/keys'
import { PassageText } from '../PassageText'
import type { Overview } from '../TrainingPage'
import { RemarkDetail } from '../audit/Remarks'
import { formatChance, REASON_COLORS, terms } from '../terms'
import { Filters, useFilter } from './Filters'
import { DecideAll, type InstanceRow, OpenedInstance, useLabels } from './decision-dialogs'

const messages = defineMessages({
  en: {
    table: 'Instances',
    search: 'Search texts and ids',
    suspicion: 'Suspicion',
    ratio: 'Likeness',
    suggests: (label: string) => `perhaps ${label}`,
    legend:
      'Open a row to answer it. Suspicion is the chance that its label is wrong, and weight is how much it counts in training.',
    ratioLegend: 'Likeness is its density ratio: above 1, it is more like the target than the average is.',
    decision: 'Decision',
    decideAll: (count: number) => `Decide on ${counted(count, 'instance')}`,
    undone: (count: number) => `Undid ${counted(count, 'decision')}.`,
  },
  ja: {
    table: '事例',
    search: 'テキストと ID を検索',
    suspicion: '疑わしさ',
    ratio: '密度比',
    suggests: (label) => `推定は ${label}`,
    legend: '行を開くと回答できます。疑わしさはラベルが誤っている確率、重みは学習での扱いの大きさです。',
    ratioLegend: '密度比はターゲットへの近さで、ソースの平均が 1 です。',
    decision: '判定',
    decideAll: (count) => `${formatCount(count)} 件をまとめて判定`,
    undone: (count) => `${formatCount(count)} 件の判定を取り消しました。`,
  },
})

const UNSETTLED_COLORS: Record<string, string> = { unsure: 'yellow', disputed: 'red' }
const ONE_LINE = { whiteSpace: 'nowrap' } as const

function useColumns(): Column<InstanceRow>[] {
  const t = useMessages(messages)
  const names = useMessages(terms)
  const localize = useLocalize()
  const word: Column<InstanceRow> = {
    id: 'word',
    title: names.word,
    value: (row) => row.word,
    render: (row) => <span style={ONE_LINE}>{row.word}</span>,
  }
  return [
    {
      id: 'added',
      title: names.text,
      value: (row) => row.text,
      render: (row) => (
        <Stack gap={2} miw={200}>
          <div>
            <PassageText passage={row} />
          </div>
          {row.remark ? (
            <RemarkDetail remark={row.remark} label={row.label} />
          ) : (
            <Group gap={4}>
              {row.reasons.map((reason) => (
                <Badge key={reason} color={REASON_COLORS[reason]}>
                  {names.reasons[reason]}
                </Badge>
              ))}
            </Group>
          )}
        </Stack>
      ),
    },
    word,
    {
      id: 'label',
      title: names.label,
      value: (row) => row.label,
      render: ({ label, given, suggested }) => (
        <div style={ONE_LINE}>
          {label}
          <Text size="xs" c="dimmed" truncate>
            {given !== null && given !== label
              ? names.was(given)
              : suggested !== null && suggested !== label && t.suggests(suggested)}
          </Text>
        </div>
      ),
    },
    {
      id: 'weight',
      title: names.weight,
      numeric: true,
      value: (row) => row.weight,
      render: (row) => String(row.weight),
    },
    {
      id: 'suspicion',
      title: t.suspicion,
      numeric: true,
      value: (row) => row.suspicion,
      render: (row) => formatChance(row.suspicion),
    },
    {
      id: 'ratio',
      title: t.ratio,
      numeric: true,
      value: (row) => row.ratio,
      render: (row) => formatScore(row.ratio, 2),
    },
    {
      id: 'decision',
      title: t.decision,
      value: (row) => row.decision?.verdict,
      render: ({ question }) =>
        question?.verdict && (
          <Badge miw="max-content" color={UNSETTLED_COLORS[question.verdict]}>
            {question.verdict === 'label'
              ? question.value
              : localize(describeAnswer(question.kind, { ...question, verdict: question.verdict }))}
          </Badge>
        ),
    },
  ]
}

export function Selection({ filter, overview }: { filter: InstanceFilter; overview: Overview }) {
  const t = useMessages(messages)
  const isAudit = filter.audit !== undefined
  const hasRatio = !isAudit && overview.roles.target.size > 0
  const isShown: Record<string, boolean> = {
    word: overview.words.length > 1,
    ratio: hasRatio,
  }
  const columns = useColumns().filter(({ id }) => isShown[id] ?? true)
  const control = useTableView<InstanceSort>(isAudit ? 'audit' : 'suspicion', {
    descending: !isAudit,
    limit: 25,
  })
  // A new filter starts at the first page.
  const turnBack = useEffectEvent(() => control.change({}))
  const selection = JSON.stringify(filter)
  useEffect(() => turnBack(), [selection])
  const query = useQuery(trpc.training.review.table.queryOptions({ ...filter, ...control.view }))
  const [opened, setOpened] = useState<InstanceRow | 'all'>()
  const undo = useJob(() => api.training.review.undo.mutate({}), {
    onSuccess: ({ undone }) => notify(t.undone(undone)),
  })
  const close = () => setOpened(undefined)
  return (
    <Loaded query={query}>
      {({ rows, total, swept, canUndo }) => (
        <>
          <Text size="xs" c="dimmed" mb={4}>
            {t.legend} {hasRatio && t.ratioLegend}
          </Text>
          <DataTable
            label={t.table}
            columns={columns}
            rows={rows}
            paged={{ ...control, total }}
            search={t.search}
            onOpen={setOpened}
            toolbar={
              <Group gap="xs" ml="auto">
                <KeyButton
                  action={REVIEW_KEYS.undo}
                  disabled={!canUndo || undo.isPending}
                  onPress={() => undo.mutate(undefined)}
                />
                <Button disabled={swept === 0 || query.isPlaceholderData} onClick={() => setOpened('all')}>
                  {t.decideAll(swept)}
                </Button>
              </Group>
            }
          />
          {opened === 'all' && (
            <DecideAll filter={{ ...filter, search: control.view.search }} count={swept} onClose={close} />
          )}
          {typeof opened === 'object' && <OpenedInstance row={opened} onClose={close} />}
        </>
      )}
    </Loaded>
  )
}

/** Every instance, to search, sort and decide on by filter. */
export function InstanceTable({ overview }: { overview: Overview }) {
  const filter = useFilter(overview.words)
  return (
    <Stack gap="sm">
      <Filters overview={overview} labels={useLabels(filter.word)} />
      <Selection filter={filter} overview={overview} />
    </Stack>
  )
}
