import { Badge, Drawer } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import type { OutcomeChoice } from '../../../../main/hosts/api/types'
import { type Outputs, trpc } from '../../../app/api'
import { defineMessages, useMessages } from '../../../app/language'
import { type Column, DataTable } from '../../../components/DataTable'
import { Loaded } from '../../../components/Loaded'
import { PassageText } from '../PassageText'
import { terms } from '../terms'
import { runNames } from './names'

const messages = defineMessages({
  en: { title: (of: string) => `Test instances: ${of}`, actual: 'True' },
  ja: { title: (of) => `テスト事例: ${of}`, actual: '正解' },
})

type Example = Outputs['training']['models']['examples'][number]

/** The test instances behind a figure, mistakes first. */
export function OutcomeExamples({ choice, onClose }: { choice: OutcomeChoice; onClose: () => void }) {
  const t = useMessages(messages)
  const { systems } = useMessages(runNames)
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
    answerColumn('answer', systems[choice.system]),
    ...(choice.system === 'baseline' ? [] : [answerColumn('baseline', systems.baseline)]),
  ]
  const title = t.title([systems[choice.system], choice.word].filter(Boolean).join(', '))
  return (
    <Drawer opened onClose={onClose} title={title}>
      <Loaded query={query}>
        {(rows) => <DataTable label={title} columns={columns} rows={rows} pageSize={15} search />}
      </Loaded>
    </Drawer>
  )
}
