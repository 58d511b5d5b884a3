import { Badge, Button } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { api, trpc } from '../../app/api'
import { counted, formatCount, formatDate } from '../../app/format'
import { useJob } from '../../app/jobs'
import { defineMessages, useMessages } from '../../app/language'
import { notify } from '../../app/notify'
import { type Column, DataTable } from '../../components/DataTable'
import { Panel } from '../../components/Page'

const messages = defineMessages({
  en: {
    title: 'Imported files',
    description: 'Undoing an import brings back the answers that it replaced. Answers given since then stay.',
    file: 'File',
    answers: 'Answers',
    time: 'Imported',
    undo: 'Undo',
    wasUndone: 'undone',
    undone: (count: number) => `Took back ${counted(count, 'answer')}.`,
  },
  ja: {
    title: '読み込んだファイル',
    description: '読み込みを取り消すと、置き換えられた回答が元に戻ります。その後の回答はそのまま残ります。',
    file: 'ファイル',
    answers: '回答数',
    time: '読み込み日時',
    undo: '取り消す',
    wasUndone: '取り消し済み',
    undone: (count) => `${formatCount(count)} 件の回答を取り消しました。`,
  },
})

export function Imports() {
  const t = useMessages(messages)
  const imports = useQuery(trpc.answers.imports.queryOptions()).data ?? []
  const undo = useJob(api.answers.undoImport.mutate, { onSuccess: ({ undone }) => notify(t.undone(undone)) })
  if (imports.length === 0) return null
  const columns: Column<(typeof imports)[number]>[] = [
    { id: 'file', title: t.file, value: ({ file }) => file },
    { id: 'added', title: t.answers, numeric: true, value: ({ added }) => added },
    { id: 'time', title: t.time, width: 190, render: ({ createdAt }) => formatDate(createdAt) },
    {
      id: 'undo',
      title: t.undo,
      width: 130,
      render: ({ id, file, undone }) =>
        undone ? (
          <Badge color="gray">{t.wasUndone}</Badge>
        ) : (
          <Button
            size="compact-xs"
            variant="default"
            aria-label={`${t.undo}: ${file}`}
            disabled={undo.isPending}
            onClick={() => undo.mutate({ import: id })}
          >
            {t.undo}
          </Button>
        ),
    },
  ]
  return (
    <Panel title={t.title} description={t.description}>
      <DataTable label={t.title} columns={columns} rows={imports} pageSize={5} />
    </Panel>
  )
}
