import { Button } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { api, type Inputs, trpc } from '../../app/api'
import { chooseProjectPath, projectName } from '../../app/commands'
import { formatBytes, formatDate } from '../../app/format'
import { finishJob } from '../../app/jobs'
import { defineMessages, useMessages } from '../../app/language'
import { showProject } from '../../app/location'
import { handler } from '../../app/notify'
import { DataTable } from '../../components/DataTable'
import { Loaded } from '../../components/Loaded'
import { Panel } from '../../components/Page'

const messages = defineMessages({
  en: {
    title: 'Backups',
    description:
      'One is made before each merge and format upgrade, and the last ten of those are kept. The ones you ask for are kept for good. Restoring writes a new file and leaves this one as it is.',
    madeAt: 'Made',
    reason: 'Why',
    size: 'Size',
    restore: 'Restore',
    none: 'No backups yet',
    beforeMerging: (files: string) => `Before merging ${files}`,
    reasons: { merge: 'Before a merge', migration: 'Before a format upgrade', manual: 'On request' },
  },
  ja: {
    title: 'バックアップ',
    description:
      'マージと形式の更新の前に自動で作り、直近の 10 件を残します。手動で作ったものは消しません。復元すると新しいファイルができ、今のファイルはそのまま残ります。',
    madeAt: '作成日時',
    reason: 'きっかけ',
    size: 'サイズ',
    restore: '復元',
    none: 'バックアップはまだありません',
    beforeMerging: (files) => `${files} のマージの前`,
    reasons: { merge: 'マージの前', migration: '形式の更新の前', manual: '手動' },
  },
})

export function Backups({ actions, ...file }: Inputs['projects']['backups'] & { actions?: React.ReactNode }) {
  const t = useMessages(messages)
  const backups = useQuery(trpc.projects.backups.queryOptions(file))
  const restore = handler(async (backup: string) => {
    const target = await chooseProjectPath(t.restore, `${projectName(file.path)}-restored`)
    if (target)
      showProject((await finishJob(await api.projects.restore.mutate({ backup, path: target }))).path)
  })
  return (
    <Panel title={t.title} description={t.description} actions={actions}>
      <Loaded query={backups}>
        {(rows) => (
          <DataTable
            label={t.title}
            rows={rows}
            empty={t.none}
            columns={[
              { id: 'madeAt', title: t.madeAt, render: (row) => formatDate(row.madeAt) },
              {
                id: 'reason',
                title: t.reason,
                render: (row) => (row.merged ? t.beforeMerging(row.merged) : t.reasons[row.reason]),
              },
              { id: 'size', title: t.size, numeric: true, render: (row) => formatBytes(row.bytes) },
              {
                id: 'restore',
                title: t.restore,
                numeric: true,
                render: (row) => (
                  <Button size="compact-xs" variant="default" onClick={() => restore(row.path)}>
                    {t.restore}
                  </Button>
                ),
              },
            ]}
          />
        )}
      </Loaded>
    </Panel>
  )
}
