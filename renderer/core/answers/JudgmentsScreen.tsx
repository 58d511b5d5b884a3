import { Badge, Button, Group, Select } from '@mantine/core'
import { IconListCheck } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { api, type Outputs, trpc } from '../../app/api'
import { counted, formatCount, formatDate, withCount } from '../../app/format'
import { defineMessages, useLocalize, useMessages } from '../../app/language'
import { screenLink, useParameter } from '../../app/location'
import { handler, notify } from '../../app/notify'
import { type Column, DataTable } from '../../components/DataTable'
import { Empty } from '../../components/Empty'
import { Loaded } from '../../components/Loaded'
import { Page } from '../../components/Page'
import { TABLE_EXTENSIONS } from '../../components/table-preview'
import { useTableView } from '../../components/table-view'
import { chooseFile } from '../../files/choose'
import { useFileDrop } from '../../files/drop'
import { ItemSummary } from '../review/ItemSummary'
import { ReviewDialog } from '../review/ReviewDialog'
import { describeAnswer } from '../review/cards'
import { ExportJudgments } from './ExportJudgments'
import { ImportDialog } from './ImportDialog'
import { Imports } from './Imports'

const messages = defineMessages({
  en: {
    title: 'All answers',
    description: 'Everyone’s current answers, on every kind of item.',
    import: 'Import',
    importTitle: 'Import answers (an export, or columns n, c, v, form, verdict)',
    added: (count: number) => `Added ${counted(count, 'answer')}.`,
    kind: 'Kind of item',
    search: 'Search items, names, comments',
    anyAnswer: 'Any answer',
    item: 'Item',
    answer: 'Answer',
    annotator: 'Annotator',
    comment: 'Comment',
    time: 'Answered',
    ruling: 'ruling',
    conflict: 'conflict',
    empty: 'No answers yet',
    emptyHelp: 'Answers are listed here as they are given, ready to export.',
    home: 'See the next step',
  },
  ja: {
    title: 'すべての回答',
    description: 'すべての種類の項目について、各判定者の現在の回答を表示します。',
    import: '読み込む',
    importTitle: '回答を読み込む（書き出したファイル、または列 n, c, v, form, verdict）',
    added: (count) => `${formatCount(count)} 件の回答を追加しました。`,
    kind: '項目の種類',
    search: '項目・名前・コメントを検索',
    anyAnswer: 'すべての回答',
    item: '項目',
    answer: '回答',
    annotator: '判定者',
    comment: 'コメント',
    time: '回答日時',
    ruling: '裁定',
    conflict: '競合',
    empty: '回答はまだありません',
    emptyHelp: '回答するとここに並び、書き出せるようになります。',
    home: '次の手順を見る',
  },
})

type Row = Outputs['answers']['page']['rows'][number]

function AnswerTable({ kind, kindPicker }: { kind: string; kindPicker: React.ReactNode }) {
  const t = useMessages(messages)
  const localize = useLocalize()
  const table = useTableView<'time' | 'item' | 'annotator'>('time', { descending: true })
  const [verdict, setVerdict] = useState('')
  const [opened, setOpened] = useState<Row>()
  const page = useQuery(
    trpc.answers.page.queryOptions({ ...table.view, kind, verdict: verdict || undefined }),
  )
  const columns: Column<Row>[] = [
    {
      id: 'item',
      title: t.item,
      value: (row) => row.key,
      render: (row) => <ItemSummary kind={kind} fields={row.fields} />,
    },
    {
      id: 'answer',
      title: t.answer,
      render: (row) => (
        <Group gap={6} wrap="nowrap" style={{ whiteSpace: 'nowrap' }}>
          {localize(describeAnswer(kind, row))}
          {row.adjudicates === 1 && <Badge>{t.ruling}</Badge>}
          {row.conflict === 1 && <Badge color="red">{t.conflict}</Badge>}
        </Group>
      ),
    },
    { id: 'annotator', title: t.annotator, value: (row) => row.annotator },
    { id: 'comment', title: t.comment, render: (row) => row.comment },
    { id: 'time', title: t.time, width: 190, value: (row) => formatDate(row.createdAt) },
  ]
  return (
    <>
      <Loaded query={page}>
        {({ rows, total, verdicts }) => (
          <DataTable
            label={t.title}
            columns={columns}
            rows={rows}
            paged={{ ...table, total }}
            onOpen={setOpened}
            search={t.search}
            toolbar={
              <>
                {kindPicker}
                <Select
                  aria-label={t.answer}
                  value={verdict}
                  onChange={(value) => {
                    setVerdict(value ?? '')
                    table.change({})
                  }}
                  data={[
                    { value: '', label: t.anyAnswer },
                    ...verdicts.map((value) => ({
                      value,
                      label: localize(describeAnswer(kind, { verdict: value, value: null })),
                    })),
                  ]}
                />
              </>
            }
          />
        )}
      </Loaded>
      {opened && (
        <ReviewDialog
          item={{ kind, key: opened.key }}
          adjudicates={opened.adjudicates === 1}
          onClose={() => setOpened(undefined)}
        />
      )}
    </>
  )
}

export default function JudgmentsScreen() {
  const t = useMessages(messages)
  const localize = useLocalize()
  const counts = useQuery(trpc.answers.counts.queryOptions())
  const [kind, setKind] = useParameter('kind', counts.data?.[0]?.kind ?? '')
  const [file, setFile] = useState<string>()
  useFileDrop(([path]) => setFile(path))
  const choose = handler(async () =>
    setFile(await chooseFile({ title: t.importTitle, extensions: TABLE_EXTENSIONS })),
  )
  const actions = (
    <>
      <Button variant="default" onClick={choose}>
        {t.import}
      </Button>
      <ExportJudgments />
    </>
  )
  return (
    <Page title={t.title} description={t.description} actions={actions}>
      <Loaded query={counts}>
        {(kinds) =>
          kinds.length === 0 ? (
            <Empty icon={IconListCheck} title={t.empty} description={t.emptyHelp}>
              <Button component="a" href={screenLink('home')}>
                {t.home}
              </Button>
            </Empty>
          ) : (
            <AnswerTable
              key={kind}
              kind={kind}
              kindPicker={
                <Select
                  aria-label={t.kind}
                  w={280}
                  value={kind}
                  onChange={setKind}
                  data={kinds.map((each) => ({
                    value: each.kind,
                    label: withCount(localize(each.title), each.answers),
                  }))}
                />
              }
            />
          )
        }
      </Loaded>
      <Imports />
      {file && (
        <ImportDialog
          key={file}
          file={file}
          start={(choices) => api.answers.add.mutate({ file, ...choices })}
          summaryOf={(summary) => summary}
          onImported={({ added }) => {
            notify(t.added(added))
            setFile(undefined)
          }}
          onClose={() => setFile(undefined)}
        />
      )}
    </Page>
  )
}
