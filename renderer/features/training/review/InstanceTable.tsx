import { Badge, Button, Group, Stack, Text } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useEffect, useEffectEvent, useState } from 'react'
import type { InstanceFilter, InstanceSort } from '../../../../main/hosts/api/types'
import { api, trpc } from '../../../app/api'
import { counted, formatCount, formatPercent, formatScore } from '../../../app/format'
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
import { REASON_COLORS, terms } from '../terms'
import { Filters, useFilter } from './Filters'
import { DecideAll, DecideOne, type InstanceRow, useLabels } from './decision-dialogs'

const messages = defineMessages({
  en: {
    table: 'Instances',
    search: 'Search texts and ids',
    suspicion: 'Suspicion',
    ratio: 'Ratio',
    flags: 'Flags',
    decision: 'Decision',
    decideAll: (count: number) => `Decide on ${counted(count, 'instance')}`,
    undone: (count: number) => `Undid ${counted(count, 'decision')}.`,
  },
  ja: {
    table: '事例',
    search: 'テキストと ID を検索',
    suspicion: '疑わしさ',
    ratio: '密度比',
    flags: '指摘',
    decision: '判定',
    decideAll: (count) => `${formatCount(count)} 件をまとめて判定`,
    undone: (count) => `${formatCount(count)} 件の判定を取り消しました。`,
  },
})

const ONE_LINE = { whiteSpace: 'nowrap' } as const

function useColumns(hasWords: boolean): Column<InstanceRow>[] {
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
        <>
          <PassageText passage={row} />
          {row.remark && <RemarkDetail remark={row.remark} label={row.label} />}
        </>
      ),
    },
    ...(hasWords ? [word] : []),
    {
      id: 'label',
      title: names.label,
      value: (row) => row.label,
      render: ({ label, given, suggested }) => (
        <div style={ONE_LINE}>
          {label}
          <Text size="xs" c="dimmed">
            {given !== null && given !== label
              ? names.was(given)
              : suggested !== null && suggested !== label && `${suggested}?`}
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
      render: (row) => formatPercent(row.suspicion),
    },
    {
      id: 'ratio',
      title: t.ratio,
      numeric: true,
      value: (row) => row.ratio,
      render: (row) => formatScore(row.ratio, 2),
    },
    {
      id: 'flags',
      title: t.flags,
      render: ({ reasons }) => (
        <Stack gap={2}>
          {reasons.map((reason) => (
            <Badge key={reason} color={REASON_COLORS[reason]} miw="max-content">
              {names.reasons[reason]}
            </Badge>
          ))}
        </Stack>
      ),
    },
    {
      id: 'decision',
      title: t.decision,
      value: (row) => row.decision?.verdict,
      render: ({ decision }) =>
        decision && <Badge miw="max-content">{localize(describeAnswer('instance', decision))}</Badge>,
    },
  ]
}

export function Selection({ filter, hasWords }: { filter: InstanceFilter; hasWords: boolean }) {
  const t = useMessages(messages)
  const isAudit = filter.audit !== undefined
  const columns = useColumns(hasWords).filter(({ id }) => !isAudit || !['ratio', 'flags'].includes(id))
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
          {typeof opened === 'object' && <DecideOne row={opened} onClose={close} />}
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
      <Selection filter={filter} hasWords={overview.words.length > 1} />
    </Stack>
  )
}
