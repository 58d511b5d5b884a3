import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import type { ItemRef } from '../../../main/hosts/api/types'
import { trpc } from '../../app/api'
import { defineMessages, useLocalize, useMessages } from '../../app/language'
import { DataTable } from '../../components/DataTable'
import { Panel } from '../../components/Page'
import { ItemSummary } from '../../core/review/ItemSummary'
import { ReviewDialog } from '../../core/review/ReviewDialog'
import { describeAnswer } from '../../core/review/cards'

const messages = defineMessages({
  en: {
    conflicts: 'Conflicts',
    conflictsHelp:
      'One person gave different answers on two copies, or under two names. Neither counts until they answer again or someone rules. Open a row to rule on it.',
    item: 'Item',
    annotator: 'Annotator',
    answers: 'Answers',
  },
  ja: {
    conflicts: '競合',
    conflictsHelp:
      '同じ人が別々のコピーや名前で違う回答をしています。本人が答え直すか裁定するまで、どちらも数えません。行を開くと裁定できます。',
    item: '項目',
    annotator: '判定者',
    answers: '回答',
  },
})

export function Conflicts() {
  const t = useMessages(messages)
  const localize = useLocalize()
  const { data: conflicts = [] } = useQuery(trpc.team.disputes.conflicts.queryOptions())
  const [opened, setOpened] = useState<ItemRef>()
  if (conflicts.length === 0 && !opened) return null
  return (
    <Panel title={t.conflicts} description={t.conflictsHelp}>
      <DataTable
        label={t.conflicts}
        rows={conflicts}
        onOpen={({ kind, key }) => setOpened({ kind, key })}
        columns={[
          {
            id: 'item',
            title: t.item,
            render: (row) => <ItemSummary kind={row.kind} fields={row.fields} />,
          },
          { id: 'annotator', title: t.annotator, value: (row) => row.annotator },
          {
            id: 'answers',
            title: t.answers,
            render: ({ kind, answers }) =>
              answers.map((answer) => localize(describeAnswer(kind, answer))).join(' / '),
          },
        ]}
      />
      {opened && <ReviewDialog item={opened} adjudicates onClose={() => setOpened(undefined)} />}
    </Panel>
  )
}
