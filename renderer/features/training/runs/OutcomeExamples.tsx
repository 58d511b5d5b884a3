import { Badge, Drawer, Text } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import type { OutcomeChoice } from '../../../../main/hosts/api/types'
import { type Outputs, trpc } from '../../../app/api'
import { formatCount } from '../../../app/format'
import { defineMessages, useMessages } from '../../../app/language'
import { type Column, DataTable } from '../../../components/DataTable'
import { Loaded } from '../../../components/Loaded'
import { ReviewDialog } from '../../../core/review/ReviewDialog'
import { PassageText } from '../PassageText'
import { terms } from '../terms'
import { type EvaluationRun, useSystemTitle } from './names'

const messages = defineMessages({
  en: {
    title: (of: string) => `Scored instances: ${of}`,
    actual: 'Label',
    open: 'Open a row to correct its label. Correcting only the labels that a model disputes raises that model’s score.',
    more: (count: number) => `${formatCount(count)} more are in the exported predictions.`,
  },
  ja: {
    title: (of) => `採点した事例: ${of}`,
    actual: 'ラベル',
    open: '行を開くとラベルを直せます。モデルと食い違うラベルだけを直すと、そのモデルの成績は高く出ます。',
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
  const [opened, setOpened] = useState<Example>()
  // A cross-validation scores the source, whose labels are corrected by a decision.
  const kind = run.result.design?.scoredOn === 'folds' ? 'instance' : 'label-check'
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
    <Drawer opened onClose={onClose} closeOnEscape={!opened} title={title}>
      <Text size="xs" c="dimmed" mb="xs">
        {t.open}
      </Text>
      <Loaded query={query}>
        {({ rows, more }) => (
          <>
            <DataTable label={title} columns={columns} rows={rows} pageSize={15} search onOpen={setOpened} />
            <Text size="xs" c="dimmed">
              {more > 0 && t.more(more)}
            </Text>
          </>
        )}
      </Loaded>
      {opened && <ReviewDialog item={{ kind, key: opened.key }} onClose={() => setOpened(undefined)} />}
    </Drawer>
  )
}
