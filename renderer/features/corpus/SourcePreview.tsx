import { Group, NativeSelect, Stack, Text } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import type { SourceOptions } from '../../../main/hosts/api/types'
import { trpc } from '../../app/api'
import { defineMessages, useLocalize, useMessages } from '../../app/language'
import { DataTable } from '../../components/DataTable'
import { Loaded } from '../../components/Loaded'
import { RejectedRows } from '../../components/RejectedRows'
import { formatNames } from './formats'

const ENCODINGS = ['UTF-8', 'Shift_JIS', 'EUC-JP', 'ISO-2022-JP', 'UTF-16LE', 'UTF-16BE']

const messages = defineMessages({
  en: {
    encoding: 'Encoding',
    format: 'Format',
    column: 'Text column',
    detected: (value: string | undefined) => (value ? `${value} (detected)` : 'Detect'),
    first: 'First sentences',
    line: 'Line',
    page: 'Page',
    paragraph: 'Paragraph',
    none: 'No sentences were found in this file.',
  },
  ja: {
    encoding: '文字コード',
    format: '形式',
    column: 'テキストの列',
    detected: (value) => (value ? `${value}（自動判別）` : '自動判別'),
    first: '先頭の文',
    line: '行',
    page: 'ページ',
    paragraph: '段落',
    none: 'このファイルには文が見つかりません。',
  },
})

interface Props {
  path: string
  options: SourceOptions
  onChange: (options: SourceOptions) => void
}

/** How one file will be read, with the means to overrule it. */
export function SourcePreview({ path, options, onChange }: Props) {
  const t = useMessages(messages)
  const localize = useLocalize()
  const formats = useMessages(formatNames)
  // The file may have been edited since it was last shown.
  const query = useQuery({ ...trpc.corpus.previewSource.queryOptions({ path, options }), gcTime: 0 })
  const found = query.data
  const select = (name: 'encoding' | 'format' | 'column', inUse: string | undefined, choices: string[][]) => (
    <NativeSelect
      size="xs"
      label={t[name]}
      value={options[name] ?? ''}
      onChange={(event) => onChange({ ...options, [name]: event.target.value || undefined })}
      data={[['', t.detected(options[name] ? undefined : inUse)], ...choices].map(
        ([value = '', label = value]) => ({ value, label }),
      )}
    />
  )
  const place = found?.format === 'pdf' ? t.page : found?.format === 'docx' ? t.paragraph : t.line
  const columns = found?.columns ?? (options.column ? [options.column] : [])
  return (
    <Stack gap="xs">
      <Group gap="xs" grow>
        {place === t.line &&
          select(
            'encoding',
            found?.encoding,
            ENCODINGS.map((name) => [name]),
          )}
        {select('format', found && formats[found.format], Object.entries(formats))}
        {columns.length > 0 &&
          select(
            'column',
            found?.column,
            columns.map((name) => [name]),
          )}
      </Group>
      <Loaded query={query}>
        {({ sentences, rejected, passedOver }) => (
          <>
            {passedOver.map(({ cause }) => (
              <Text key={cause.en} size="xs">
                {localize(cause)}
              </Text>
            ))}
            <RejectedRows rejected={rejected} />
            <DataTable
              label={t.first}
              rows={sentences}
              maxHeight={rejected.length > 0 ? 220 : 340}
              empty={t.none}
              columns={[
                { id: 'line', title: place, numeric: true, width: 80, render: ({ line }) => line },
                { id: 'text', title: t.first, render: ({ text }) => <span lang="ja">{text}</span> },
              ]}
            />
          </>
        )}
      </Loaded>
    </Stack>
  )
}
