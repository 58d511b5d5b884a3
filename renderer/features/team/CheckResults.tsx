import type { CheckRow } from '../../../main/hosts/api/types'
import { formatCount, formatScore } from '../../app/format'
import { defineMessages, useLocalize, useMessages } from '../../app/language'
import { type Column, DataTable } from '../../components/DataTable'
import { Panel } from '../../components/Page'
import { EstimateText } from '../../components/estimates'

const messages = defineMessages({
  en: {
    title: 'Check items',
    help: 'How each person did on the items whose answers were known. Brackets are 95% intervals. To leave out someone’s answers, set them aside under Annotators.',
    scaleHelp:
      ' “Off by” is the mean distance in points. “Leans” is above 0 for someone who rates higher than the known answers.',
    annotator: 'Annotator',
    question: 'Question',
    answered: 'Answered',
    right: 'Right',
    offBy: 'Off by',
    bias: 'Leans',
  },
  ja: {
    title: 'チェック項目',
    help: '正解の分かっている項目での、各判定者の成績です。角括弧は 95% 区間です。回答を除きたい人は、「判定者」で集計から外せます。',
    scaleHelp:
      '「ずれ」は正解との差の絶対値の平均です。「偏り」は、正解より高く評価する人ほど大きくなります。',
    annotator: '判定者',
    question: '質問',
    answered: '回答済み',
    right: '正答率',
    offBy: 'ずれ',
    bias: '偏り',
  },
})

export function CheckResults({ rows }: { rows: CheckRow[] }) {
  const t = useMessages(messages)
  const localize = useLocalize()
  if (rows.length === 0) return null
  const hasScale = rows.some(({ offBy }) => offBy !== null)
  const distances = (['offBy', 'bias'] as const).map((id): Column<CheckRow> => ({
    id,
    title: t[id],
    numeric: true,
    value: (row) => row[id],
    render: (row) => (id === 'bias' && row.bias! > 0 ? '+' : '') + formatScore(row[id]),
  }))
  return (
    <Panel title={t.title} description={t.help + (hasScale ? t.scaleHelp : '')}>
      <DataTable<CheckRow>
        savable
        label={t.title}
        rows={rows}
        columns={[
          { id: 'annotator', title: t.annotator, value: (row) => row.annotator },
          { id: 'question', title: t.question, value: (row) => localize(row.title) },
          {
            id: 'answered',
            title: t.answered,
            numeric: true,
            value: (row) => row.answered,
            render: (row) => `${formatCount(row.answered)} / ${formatCount(row.checks)}`,
          },
          {
            id: 'right',
            title: t.right,
            value: (row) => row.share,
            saved: (row) => ({ value: row.share, interval: row.interval }),
            render: (row) => <EstimateText value={row.share} interval={row.interval} />,
          },
          ...(hasScale ? distances : []),
        ]}
      />
    </Panel>
  )
}
