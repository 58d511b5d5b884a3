import { Button, Checkbox, Grid, Group, Modal, Text } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import type { SourceOptions } from '../../../main/hosts/api/types'
import { type Inputs, type Outputs, trpc } from '../../app/api'
import { counted, fileName, formatBytes, formatCount } from '../../app/format'
import { defineMessages, useMessages } from '../../app/language'
import { DataTable } from '../../components/DataTable'
import { Loaded } from '../../components/Loaded'
import { SourcePreview } from './SourcePreview'

const messages = defineMessages({
  en: {
    title: 'Add text',
    size: (count: number, bytes: string) => `${counted(count, 'file')}, ${bytes}`,
    firstListed: (count: number) => `(the first ${count} are listed)`,
    file: 'File',
    bytes: 'Size',
    none: 'There are no text files here.',
    forAll: 'Use these settings for every file',
    replace: 'Replace earlier versions',
    add: 'Add to the corpus',
    cancel: 'Cancel',
  },
  ja: {
    title: 'テキストを追加',
    size: (count, bytes) => `${formatCount(count)} ファイル、${bytes}`,
    firstListed: (count) => `（一覧は先頭の ${count} 件）`,
    file: 'ファイル',
    bytes: 'サイズ',
    none: 'テキストのファイルがありません。',
    forAll: 'この設定をすべてのファイルに使う',
    replace: '以前の版と置き換える',
    add: 'コーパスに追加',
    cancel: 'キャンセル',
  },
})

interface Props {
  paths: string[]
  onAdd: (input: Inputs['corpus']['add']) => void
  onClose: () => void
}

type Listing = Outputs['corpus']['previewFiles']

function FileList({
  files,
  shown,
  onShow,
}: {
  files: Listing
  shown: string
  onShow: (path: string) => void
}) {
  const t = useMessages(messages)
  return (
    <DataTable
      label={t.file}
      rows={files.first}
      pageSize={files.first.length}
      maxHeight={400}
      onOpen={({ path }) => onShow(path)}
      isSelected={({ path }) => path === shown}
      columns={[
        {
          id: 'file',
          title: t.file,
          render: ({ path }) => (
            <span title={path} style={{ overflowWrap: 'anywhere' }}>
              {fileName(path)}
            </span>
          ),
        },
        { id: 'bytes', title: t.bytes, numeric: true, width: 88, render: ({ bytes }) => formatBytes(bytes) },
      ]}
    />
  )
}

export function AddDialog({ paths, onAdd, onClose }: Props) {
  const t = useMessages(messages)
  const query = useQuery({ ...trpc.corpus.previewFiles.queryOptions({ paths }), gcTime: 0 })
  const [opened, setOpened] = useState<string>()
  const [optionsByPath, setOptionsByPath] = useState<Record<string, SourceOptions>>({})
  const [forAll, setForAll] = useState<SourceOptions>()
  const [replace, setReplace] = useState(false)
  const files = query.data
  const shown = opened ?? files?.first[0]?.path
  const options = forAll ?? optionsByPath[shown ?? ''] ?? {}
  const change = (changed: SourceOptions) =>
    forAll ? setForAll(changed) : setOptionsByPath({ ...optionsByPath, [shown!]: changed })
  const add = () => {
    onAdd({ files: paths, ...forAll, replace, optionsByPath: forAll ? {} : optionsByPath })
    onClose()
  }
  const preview = (listing: Listing, path: string) => (
    <Grid mih={410}>
      {listing.count > 1 && (
        <Grid.Col span={4}>
          <FileList files={listing} shown={path} onShow={setOpened} />
        </Grid.Col>
      )}
      <Grid.Col span={listing.count > 1 ? 8 : 12}>
        <SourcePreview key={path} path={path} options={options} onChange={change} />
      </Grid.Col>
    </Grid>
  )
  return (
    <Modal opened size={1000} title={t.title} onClose={onClose}>
      <Loaded query={query}>{(listing) => (shown ? preview(listing, shown) : <Text>{t.none}</Text>)}</Loaded>
      <Group mt="md" gap="sm">
        <Text size="sm" c="dimmed" flex={1}>
          {files && (files.count === 1 ? fileName(shown!) : t.size(files.count, formatBytes(files.bytes)))}{' '}
          {files && files.count > files.first.length && t.firstListed(files.first.length)}
        </Text>
        {files && files.count > 1 && (
          <Checkbox
            label={t.forAll}
            checked={forAll !== undefined}
            onChange={(event) => setForAll(event.target.checked ? options : undefined)}
          />
        )}
        <Checkbox
          label={t.replace}
          checked={replace}
          onChange={(event) => setReplace(event.target.checked)}
        />
        <Button variant="default" onClick={onClose}>
          {t.cancel}
        </Button>
        <Button data-autofocus disabled={query.isError || files?.count === 0} onClick={add}>
          {t.add}
        </Button>
      </Group>
    </Modal>
  )
}
