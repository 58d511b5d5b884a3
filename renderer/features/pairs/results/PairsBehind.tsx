import { Badge, Button, Drawer, Group, SegmentedControl, Stack, Text } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import type { ItemRef } from '../../../../main/hosts/api/types'
import { type Outputs, trpc } from '../../../app/api'
import { formatScore, withNote } from '../../../app/format'
import { defineMessages, useLocalize, useMessages } from '../../../app/language'
import { optionsOf } from '../../../app/records'
import { type Column, DataTable } from '../../../components/DataTable'
import { Loaded } from '../../../components/Loaded'
import { useTableView } from '../../../components/table-view'
import { describeAnswer } from '../../../core/review/cards'
import { PairDifference } from '../PairTexts'
import type { Results, Selection } from './shared'

const messages = defineMessages({
  en: {
    all: 'All systems',
    pair: 'Source and output, with the answers',
    order: 'Order',
    orders: { worst: 'Worst first', best: 'Best first' },
    ofChoice: { worst: 'Least chosen first', best: 'Most chosen first' },
    gaps: { worst: 'Furthest behind first', best: 'Furthest ahead first' },
    against: (one: string, other: string) => `${one} against ${other}`,
    ruling: 'ruling',
    identical: 'Identical outputs, so a tie',
    answer: 'Answer',
    rule: 'Give a ruling',
  },
  ja: {
    all: '全システム',
    pair: '原文、出力、回答',
    order: '並び順',
    orders: { worst: '悪い順', best: '良い順' },
    ofChoice: { worst: '少ない順', best: '多い順' },
    gaps: { worst: '劣る順', best: '勝る順' },
    against: (one, other) => `${one} 対 ${other}`,
    ruling: '裁定',
    identical: '同一の出力のため引き分け',
    answer: '回答する',
    rule: '裁定する',
  },
})

type Row = Outputs['pairs']['behind']['rows'][number]

export interface Opened {
  item: ItemRef
  adjudicates?: boolean
}

interface OutputProps {
  source: string
  output: Row['outputs'][number]
  results: Results
  onReview: (opened: Opened) => void
}

function Output({ source, output: { id, system, candidate, answers }, results, onReview }: OutputProps) {
  const [t, localize] = [useMessages(messages), useLocalize()]
  const { question, categories } = results
  const { item, votes = [], rulings = [] } = answers ?? {}
  const given = [...votes, ...rulings].map(([annotator, verdict, value], place) => {
    const isRuling = place >= votes.length
    const title =
      categories.find(({ name }) => name === verdict)?.title ??
      describeAnswer(question.kind, { verdict, value })
    return {
      who: isRuling ? withNote(annotator, t.ruling) : annotator,
      said: localize(title),
      isRuling,
      correction: question.type === 'text' && value,
    }
  })
  return (
    <Stack gap={6} flex={1} miw={0}>
      <Group gap="xs">
        <Text size="sm" fw={600}>
          {system}
        </Text>
        <Text size="xs" c="dimmed">
          {id}
        </Text>
        {answers && <Badge variant="filled">{formatScore(answers.value, 2)}</Badge>}
      </Group>
      <PairDifference source={source} candidate={candidate} />
      <Group gap={6}>
        {given.map(({ who, said, isRuling }, place) => (
          <Badge key={place} color={isRuling ? 'grape' : 'gray'} tt="none">
            {who}: {said}
          </Badge>
        ))}
        {item === null && <Text size="xs">{t.identical}</Text>}
        {item && (
          <Group gap={0} ml="auto">
            <Button size="compact-xs" variant="subtle" onClick={() => onReview({ item })}>
              {t.answer}
            </Button>
            <Button size="compact-xs" variant="subtle" onClick={() => onReview({ item, adjudicates: true })}>
              {t.rule}
            </Button>
          </Group>
        )}
      </Group>
      {given.map(
        ({ who, correction }, place) =>
          correction && (
            <Stack key={place} gap={2} pl="lg">
              <Text size="xs" c="dimmed">
                {who}
              </Text>
              <PairDifference source={candidate} candidate={correction} />
            </Stack>
          ),
      )}
    </Stack>
  )
}

interface Props {
  results: Results
  selection: Selection
  onReview: (opened: Opened) => void
}

/** The pairs that a figure stands for, with their answers. */
export function PairsBehind({ results, selection, label, onReview }: Props & { label: string }) {
  const t = useMessages(messages)
  const { question, measure } = results
  const control = useTableView(selection.sort ?? 'worst', { limit: 20 })
  const query = useQuery(
    trpc.pairs.behind.queryOptions({
      ...selection,
      ...control.view,
      question: question.kind,
      choice: measure.choice ?? undefined,
    }),
  )
  const column: Column<Row> = {
    id: 'pair',
    title: t.pair,
    render: ({ source, outputs }) => (
      <Group align="flex-start" gap="lg" wrap="nowrap" py={6}>
        {outputs.map((output) => (
          <Output key={output.system} source={source} output={output} results={results} onReview={onReview} />
        ))}
      </Group>
    ),
  }
  const order = (
    <SegmentedControl
      aria-label={t.order}
      data={optionsOf(question.type === 'choice' ? t.ofChoice : selection.against ? t.gaps : t.orders)}
      value={control.view.sort}
      onChange={(sort) => control.change({ sort })}
    />
  )
  return (
    <Loaded query={query}>
      {({ rows, total }) => (
        <DataTable
          label={label}
          columns={[column]}
          rows={rows}
          paged={{ ...control, total }}
          search
          toolbar={order}
        />
      )}
    </Loaded>
  )
}

export function PairsDrawer({
  results,
  selection,
  onReview,
  isCovered,
  onClose,
}: Props & { isCovered: boolean; onClose: () => void }) {
  const [t, localize] = [useMessages(messages), useLocalize()]
  const { system = t.all, against, answer, annotator } = selection
  const category = results.categories.find(({ name }) => name === answer)
  const title = [
    against === undefined ? system : t.against(system, against),
    localize(results.question.title),
    category && localize(category.title),
    annotator,
  ]
    .filter(Boolean)
    .join(' · ')
  return (
    <Drawer opened onClose={onClose} title={title} size={960} closeOnEscape={!isCovered}>
      <PairsBehind results={results} selection={selection} label={title} onReview={onReview} />
    </Drawer>
  )
}
