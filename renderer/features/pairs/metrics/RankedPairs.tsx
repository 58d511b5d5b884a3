import { useQuery } from '@tanstack/react-query'
import { type Inputs, trpc } from '../../../app/api'
import { defineMessages, useMessages } from '../../../app/language'
import { DataTable } from '../../../components/DataTable'
import { Loaded } from '../../../components/Loaded'
import { useTableView } from '../../../components/table-view'
import { PairDifference } from '../PairTexts'
import { formatValue, WORDS } from './choices'

const messages = defineMessages({
  en: { label: 'Pairs in order of score', texts: 'Source and candidate' },
  ja: { label: 'スコア順のペア', texts: '原文と候補' },
})

type Props = Pick<Inputs['pairs']['metrics']['ranked'], 'score' | 'system' | 'from' | 'to' | 'descending'> & {
  title: string
}

/** Give it a `key` that changes with its props, so that it returns to the first page. */
export function RankedPairs({ title, descending, ...filter }: Props) {
  const t = { ...useMessages(WORDS), ...useMessages(messages) }
  const control = useTableView('score', { limit: 10, descending })
  const page = useQuery(trpc.pairs.metrics.ranked.queryOptions({ ...filter, ...control.view }))
  return (
    <Loaded query={page}>
      {({ rows, total }) => (
        <DataTable
          label={t.label}
          rows={rows}
          paged={{ ...control, total }}
          columns={[
            {
              id: 'score',
              title,
              numeric: true,
              width: 120,
              value: ({ score }) => score,
              render: ({ score }) => formatValue(score),
            },
            { id: 'system', title: t.system, width: 140, render: ({ system }) => system },
            {
              id: 'texts',
              title: t.texts,
              render: ({ source, candidate }) => <PairDifference source={source} candidate={candidate} />,
            },
          ]}
        />
      )}
    </Loaded>
  )
}
