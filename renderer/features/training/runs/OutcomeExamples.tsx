import { Badge, Drawer, Text } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import type { OutcomeChoice } from '../../../../main/hosts/api/types'
import { type Outputs, trpc } from '../../../app/api'
import { formatCount } from '../../../app/format'
import { defineMessages, useMessages } from '../../../app/language'
import { type Column, DataTable } from '../../../components/DataTable'
import { Loaded } from '../../../components/Loaded'
import { PassageText } from '../PassageText'
import { terms } from '../terms'
import { type EvaluationRun, useSystemTitle } from './names'

const messages = defineMessages({
  en: {
    title: (of: string) => `Test instances: ${of}`,
    actual: 'True',
    more: (count: number) => `${formatCount(count)} more are in the exported predictions.`,
  },
  ja: {
    title: (of) => `テスト事例: ${of}`,
    actual: '正解',
    more: (count) => `残りの ${formatCount(count)} 件は、書き出した予測で見られます。`,
  },
})

type Example = Outputs['training']['models']['examples']['rows'][number]

interface Props {
  run: EvaluationRun
  choice: OutcomeChoice
  onClose: () => void
}

/** The test instances behind a figure, mistakes first. */
export function OutcomeExamples({ run, choice, onClose }: Props) {
  const t = useMessages(messages)
  const titleOf = useSystemTitle(run)
  const { text } = useMessages(terms)
  const query = useQuery(trpc.training.models.examples.queryOptions(choice))
  const answerColumn = (id: 'answer' | 'baseline', title: string): Column<Example> => ({
    id,
    title,
    value: (row) => row[id],
    render: (row) => (
      <Badge color={row[id] === row.actual ? 'teal' : 'red'} miw="max-content">
        {row[id] ?? '–'}
      </Badge>
    ),
  })
  const columns: Column<Example>[] = [
    { id: 'text', title: text, value: (row) => row.text, render: (row) => <PassageText passage={row} /> },
    { id: 'actual', title: t.actual, value: (row) => row.actual },
    answerColumn('answer', titleOf(choice.system)),
    ...(choice.system === 'baseline' ? [] : [answerColumn('baseline', titleOf('baseline'))]),
  ]
  const title = t.title([titleOf(choice.system), choice.word].filter(Boolean).join(', '))
  return (
    <Drawer opened onClose={onClose} title={title}>
      <Loaded query={query}>
        {({ rows, more }) => (
          <>
            <DataTable label={title} columns={columns} rows={rows} pageSize={15} search />
            <Text size="xs" c="dimmed">
              {more > 0 && t.more(more)}
            </Text>
          </>
        )}
      </Loaded>
    </Drawer>
  )
}
