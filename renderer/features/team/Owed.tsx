import { Badge, Progress } from '@mantine/core'
import type { AssignmentProgress } from '../../../main/hosts/api/types'
import { formatCount } from '../../app/format'
import { defineMessages, useMessages } from '../../app/language'
import { DataTable } from '../../components/DataTable'

const messages = defineMessages({
  en: {
    round: 'Round',
    annotator: 'Annotator',
    progress: 'Progress',
    done: 'Answered',
    owed: 'Still owed',
    complete: 'Complete',
    none: 'Nothing has been assigned yet',
  },
  ja: {
    round: 'ラウンド',
    annotator: '判定者',
    progress: '進み具合',
    done: '回答済み',
    owed: '残り',
    complete: '完了',
    none: '割り当てはまだありません',
  },
})

export function Owed({ label, assignments }: { label: string; assignments: AssignmentProgress[] }) {
  const t = useMessages(messages)
  return (
    <DataTable
      label={label}
      rows={assignments}
      empty={t.none}
      columns={[
        { id: 'round', title: t.round, value: (row) => row.round },
        { id: 'annotator', title: t.annotator, value: (row) => row.annotator },
        {
          id: 'progress',
          title: t.progress,
          width: '35%',
          render: ({ annotator, done, total }) => (
            <Progress value={(100 * done) / total} aria-label={`${t.progress}: ${annotator}`} />
          ),
        },
        {
          id: 'done',
          title: t.done,
          numeric: true,
          render: ({ done, total }) => `${formatCount(done)} / ${formatCount(total)}`,
        },
        {
          id: 'owed',
          title: t.owed,
          numeric: true,
          value: (row) => row.owed,
          render: ({ owed }) => (owed === 0 ? <Badge color="teal">{t.complete}</Badge> : formatCount(owed)),
        },
      ]}
    />
  )
}
