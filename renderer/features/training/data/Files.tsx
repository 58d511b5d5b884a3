import { Button, Group, Text } from '@mantine/core'
import { useState } from 'react'
import { api } from '../../../app/api'
import { counted, formatCount } from '../../../app/format'
import { useJob } from '../../../app/jobs'
import { defineMessages, useMessages } from '../../../app/language'
import { handler } from '../../../app/notify'
import { Advanced } from '../../../components/Advanced'
import { ConfirmRemoval, useRemoveColumn } from '../../../components/ConfirmRemoval'
import { type Column, DataTable } from '../../../components/DataTable'
import { Panel } from '../../../components/Page'
import { chooseFile } from '../../../files/choose'
import type { Overview } from '../TrainingPage'
import { useAnalysis } from '../analysis'

const messages = defineMessages({
  en: {
    title: 'Files',
    name: 'File',
    rows: 'Rows',
    remove: 'Remove',
    removeNamed: (name: string) => `Remove ${name}`,
    removeHelp: (count: number) =>
      `This takes its ${counted(count, 'row')} out of the project and its automatic backups, with any labels that it filled in. Instances that another file has stay. Decisions are kept, and apply again if you add the file again.`,
    thesaurus: 'Thesaurus',
    thesaurusHelp:
      'Optional. It lets a model treat words of like meaning alike. Give 分類語彙表 (bunruidb.txt), or a TSV of words and codes.',
    thesaurusSize: (name: string, words: number) => `${name}, ${counted(words, 'word')}`,
    choose: 'Import a thesaurus',
  },
  ja: {
    title: 'ファイル',
    name: 'ファイル',
    rows: '行数',
    remove: '削除',
    removeNamed: (name) => `${name} を削除`,
    removeHelp: (count) =>
      `${formatCount(count)} 行と、このファイルで補ったラベルをプロジェクトと自動バックアップから外します。別のファイルにもある事例は残ります。判定も残り、同じファイルを追加し直すと元に戻ります。`,
    thesaurus: 'シソーラス',
    thesaurusHelp:
      '意味の近い語をまとめて学習するのに使います（任意）。分類語彙表（bunruidb.txt）か、語とコードの TSV を読み込めます。',
    thesaurusSize: (name, words) => `${name}、${formatCount(words)} 語`,
    choose: 'シソーラスを読み込む',
  },
})

type InstanceFile = Overview['files'][number]

const QUIET = { size: 'compact-xs', variant: 'subtle', color: 'gray' }

function Thesaurus({ thesaurus }: Pick<Overview, 'thesaurus'>) {
  const t = useMessages(messages)
  const onSuccess = useAnalysis().start
  const add = useJob(api.training.data.addThesaurus.mutate, { onSuccess })
  const remove = useJob(() => api.training.data.removeThesaurus.mutate(), { onSuccess })
  const choose = handler(async () => {
    const file = await chooseFile({ title: t.choose, extensions: ['txt', 'tsv', 'csv', 'gz'] })
    if (file) add.mutate({ file })
  })
  return (
    <Group justify="space-between" wrap="nowrap">
      <div>
        <Text size="sm" fw={600}>
          {t.thesaurus}
        </Text>
        <Text size="xs" c="dimmed">
          {thesaurus ? t.thesaurusSize(thesaurus.name, thesaurus.words) : t.thesaurusHelp}
        </Text>
      </div>
      {thesaurus ? (
        <Button
          {...QUIET}
          mr="xs"
          aria-label={t.removeNamed(thesaurus.name)}
          onClick={() => remove.mutate(undefined)}
        >
          {t.remove}
        </Button>
      ) : (
        <Button size="xs" variant="default" flex="none" loading={add.isPending} onClick={choose}>
          {t.choose}
        </Button>
      )}
    </Group>
  )
}

export function Files({ overview: { files, thesaurus } }: { overview: Overview }) {
  const t = useMessages(messages)
  const [leaving, setLeaving] = useState<InstanceFile>()
  const remove = useJob(api.training.data.remove.mutate, { onSuccess: () => setLeaving(undefined) })
  const columns: Column<InstanceFile>[] = [
    { id: 'name', title: t.name, value: ({ name }) => name },
    { id: 'rows', title: t.rows, numeric: true, value: ({ rows }) => rows },
    useRemoveColumn<InstanceFile>(setLeaving),
  ]
  return (
    <Panel title={t.title}>
      <DataTable label={t.title} columns={columns} rows={files} pageSize={8} />
      {thesaurus ? (
        <Thesaurus thesaurus={thesaurus} />
      ) : (
        <Advanced>
          <Thesaurus thesaurus={thesaurus} />
        </Advanced>
      )}
      {leaving && (
        <ConfirmRemoval
          title={t.removeNamed(leaving.name)}
          isRemoving={remove.isPending}
          onRemove={() => remove.mutate({ file: leaving.id })}
          onClose={() => setLeaving(undefined)}
        >
          {t.removeHelp(leaving.rows)}
        </ConfirmRemoval>
      )}
    </Panel>
  )
}
