import { Button } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { api, type Inputs, type Outputs, trpc } from '../../app/api'
import { counted, fileName, formatCount, formatScore } from '../../app/format'
import { useJob } from '../../app/jobs'
import { defineMessages, useMessages } from '../../app/language'
import { ConfirmRemoval } from '../../components/ConfirmRemoval'
import { type Column, DataTable } from '../../components/DataTable'
import { Loaded } from '../../components/Loaded'
import { useTableView } from '../../components/table-view'
import { formatNames } from './formats'

type Source = Outputs['corpus']['sources']['rows'][number]

const messages = defineMessages({
  en: {
    label: 'Files',
    file: 'File',
    readAs: 'Read as',
    sentences: 'Sentences',
    hits: 'Candidates found',
    density: 'Per 100 sentences',
    remove: 'Remove',
    removeNamed: (name: string) => `Remove ${name}`,
    warning: (sentences: number) =>
      `Its ${counted(sentences, 'sentence')} will be taken out of the counts and the examples, here and in the automatic backups. Your answers and the file itself stay as they are.`,
  },
  ja: {
    label: 'ファイル',
    file: 'ファイル',
    readAs: '形式',
    sentences: '文',
    hits: '候補（延べ）',
    density: '100 文あたり',
    remove: '削除',
    removeNamed: (name) => `${name} をコーパスから削除`,
    warning: (sentences) =>
      `${formatCount(sentences)} 文を集計と用例から除きます。自動バックアップからも消去します。これまでの回答と元のファイルはそのまま残ります。`,
  },
})

export function Sources() {
  const t = useMessages(messages)
  const formats = useMessages(formatNames)
  const control = useTableView<NonNullable<Inputs['corpus']['sources']['sort']>>('id')
  const query = useQuery(trpc.corpus.sources.queryOptions(control.view))
  const remove = useJob(api.corpus.remove.mutate)
  const [doomed, setDoomed] = useState<Source>()
  const columns: Column<Source>[] = [
    {
      id: 'path',
      title: t.file,
      value: ({ path }) => path,
      render: ({ path }) => (
        <span title={path} style={{ overflowWrap: 'anywhere' }}>
          {fileName(path)}
        </span>
      ),
    },
    {
      id: 'format',
      title: t.readAs,
      render: ({ format, encoding, column }) =>
        [formats[format], encoding, column].filter(Boolean).join(' · '),
    },
    { id: 'sentences', title: t.sentences, numeric: true, value: ({ sentences }) => sentences },
    { id: 'hits', title: t.hits, numeric: true, value: ({ hits }) => hits },
    {
      id: 'density',
      title: t.density,
      numeric: true,
      render: ({ hits, sentences }) => formatScore((100 * hits) / sentences, 1),
    },
    {
      id: 'remove',
      title: t.remove,
      numeric: true,
      render: (source) => (
        <Button
          size="compact-xs"
          variant="default"
          aria-label={t.removeNamed(fileName(source.path))}
          onClick={() => setDoomed(source)}
        >
          {t.remove}
        </Button>
      ),
    },
  ]
  const confirm = ({ id }: Source) => {
    remove.mutate({ sources: [id] })
    setDoomed(undefined)
  }
  return (
    <>
      <Loaded query={query}>
        {({ rows, total }) => (
          <DataTable label={t.label} search columns={columns} rows={rows} paged={{ ...control, total }} />
        )}
      </Loaded>
      {doomed && (
        <ConfirmRemoval
          title={t.removeNamed(fileName(doomed.path))}
          onRemove={() => confirm(doomed)}
          onClose={() => setDoomed(undefined)}
        >
          {t.warning(doomed.sentences)}
        </ConfirmRemoval>
      )}
    </>
  )
}
