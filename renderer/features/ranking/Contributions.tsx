import { Badge, Text } from '@mantine/core'
import type { Contribution } from '../../../main/hosts/api/types'
import { formatScore } from '../../app/format'
import { defineMessages, useMessages } from '../../app/language'
import { DataTable } from '../../components/DataTable'
import { SignedBar } from './SignedBar'
import { useCountColumns } from './count-columns'
import { formatSigned, termTitle, WORDS } from './messages'

const messages = defineMessages({
  en: { label: 'What each attribute adds to the score', contribution: 'Contribution', unseen: 'unseen' },
  ja: { label: '各属性のスコアへの寄与', contribution: '寄与', unseen: '未出現' },
})

function Value({ values, state }: Contribution) {
  const { missing } = useMessages(WORDS)
  const { unseen } = useMessages(messages)
  const bin = values.length === 1 && values[0]!.bin
  return (
    <span style={{ overflowWrap: 'anywhere' }}>
      {values.map(({ written }) => written.trim() || missing).join(' × ')}{' '}
      {bin && (
        <Text span size="xs" c="dimmed" style={{ whiteSpace: 'nowrap' }}>
          ({bin})
        </Text>
      )}
      {state === 'unseen' && <Badge color="yellow">{unseen}</Badge>}
    </span>
  )
}

/** Each attribute's training counts, log ratio and weight, and their product. */
export function Contributions({
  contributions,
  positive,
}: {
  contributions: Contribution[]
  positive: string
}) {
  const t = useMessages(messages)
  const words = useMessages(WORDS)
  const shared = useCountColumns(positive)
  const largest = Math.max(...contributions.map(({ contribution }) => Math.abs(contribution)))
  return (
    <DataTable
      label={t.label}
      rows={contributions}
      pageSize={100}
      columns={[
        { id: 'attribute', title: words.attribute, value: termTitle },
        { id: 'value', title: words.value, render: (row) => <Value {...row} /> },
        ...shared.counts,
        shared.logRatio,
        {
          id: 'weight',
          title: words.weight,
          numeric: true,
          value: (row) => row.weight,
          render: (row) => formatScore(row.weight, 2),
        },
        {
          id: 'contribution',
          title: t.contribution,
          numeric: true,
          value: (row) => row.contribution,
          render: (row) => <b>{formatSigned(row.contribution)}</b>,
        },
        {
          id: 'bar',
          title: '',
          width: 130,
          render: (row) => <SignedBar value={row.contribution} largest={largest} />,
        },
      ]}
    />
  )
}
