import { Badge, Checkbox, Group, NativeSelect, SimpleGrid, Stack, Text } from '@mantine/core'
import type { Outputs } from '../app/api'
import { counted, formatCount } from '../app/format'
import { defineMessages, localize, useMessages } from '../app/language'
import { optionsOf } from '../app/records'
import { type Column, DataTable } from './DataTable'
import { Loaded } from './Loaded'
import { RejectedRows } from './RejectedRows'
import type { TablePreviewState } from './table-preview'

const ENCODINGS = ['UTF-8', 'Shift_JIS', 'EUC-JP', 'UTF-16LE', 'UTF-16BE', 'windows-1252']
const COLUMNS_SHOWN = 60

const messages = defineMessages({
  en: {
    preview: 'First rows of the file',
    encoding: 'Encoding',
    separator: 'Separator',
    separators: { ',': 'Comma', '\t': 'Tab', ';': 'Semicolon', '|': 'Bar', ' ': 'Space' } as Record<
      string,
      string
    >,
    detected: (what?: string) => (what ? `${what} (detected)` : 'Detect'),
    sheet: 'Sheet',
    header: 'Has a header row',
    line: 'Line',
    none: '(none)',
    size: (rows: number, isWhole: boolean, columns: number) =>
      `${isWhole ? counted(rows, 'row') : `${formatCount(rows)} rows or more`}, ${counted(columns, 'column')}`,
    otherTexts: (columns: string, field: string) =>
      `Text is also in ${columns}. To read that instead, choose it under ${field}.`,
  },
  ja: {
    preview: 'ファイルの先頭の行',
    encoding: '文字コード',
    separator: '区切り',
    separators: { ',': 'カンマ', '\t': 'タブ', ';': 'セミコロン', '|': '縦線', ' ': '空白' },
    detected: (what) => (what ? `${what}（自動判別）` : '自動判別'),
    sheet: 'シート',
    header: '見出しの行がある',
    line: '行',
    none: '（なし）',
    size: (rows, isWhole, columns) =>
      `${formatCount(rows)} 行${isWhole ? '' : '以上'}、${formatCount(columns)} 列`,
    otherTexts: (columns, field) =>
      `${columns} にもテキストがあります。そちらを読むには「${field}」で選んでください。`,
  },
})

interface Props {
  table: TablePreviewState
}

/** Stays on show after an error, since another encoding or separator may be the cure. */
function ReadingChoices({ table: { query, options, override } }: Props) {
  const t = useMessages(messages)
  const { format, encoding, separator, sheet, sheets, hasHeader } = query.data ?? {}
  const separatorName = options.separator ? undefined : t.separators[separator?.[0] ?? '']
  return (
    <Group align="flex-end" gap="sm">
      {format !== 'xlsx' && format !== 'parquet' && (
        <NativeSelect
          size="xs"
          label={t.encoding}
          value={options.encoding ?? ''}
          data={[{ value: '', label: t.detected(options.encoding ? undefined : encoding) }, ...ENCODINGS]}
          onChange={(event) => override({ encoding: event.target.value || undefined })}
        />
      )}
      {(separator ?? options.separator) && (
        <NativeSelect
          size="xs"
          label={t.separator}
          value={options.separator ?? ''}
          data={[{ value: '', label: t.detected(separatorName) }, ...optionsOf(t.separators)]}
          onChange={(event) => override({ separator: event.target.value || undefined })}
        />
      )}
      {sheets && (
        <NativeSelect
          size="xs"
          label={t.sheet}
          value={options.sheet ?? sheet}
          data={sheets}
          onChange={(event) => override({ sheet: event.target.value })}
        />
      )}
      {(separator ?? sheet) && (
        <Checkbox
          mb={5}
          label={t.header}
          checked={options.header ?? hasHeader}
          onChange={(event) => override({ header: event.target.checked })}
        />
      )}
    </Group>
  )
}

type Preview = Outputs['files']['previewTable']

function FirstRows({ table: { fields, mapping }, preview }: Props & { preview: Preview }) {
  const t = useMessages(messages)
  const fieldOf = (column: string) => fields.find(({ name }) => mapping[name] === column)
  const textField = fields.find(({ name }) => name === 'text')
  const otherTexts = preview.textColumns.filter((column) => !fieldOf(column))
  const titleOf = (column: string) => {
    const label = fieldOf(column)?.label ?? column
    return label.toLowerCase() === column.toLowerCase() ? column : `${column} → ${label}`
  }
  const columns = preview.columns
    .slice(0, COLUMNS_SHOWN)
    .map((column, index): Column<Preview['rows'][number]> => ({
      id: `column ${index}`,
      title: titleOf(column),
      render: ({ cells }) => (
        <Text size="xs" maw={320} truncate fw={fieldOf(column) && 600} title={cells[index]}>
          {cells[index]}
        </Text>
      ),
    }))
  return (
    <Stack gap={4}>
      <Group gap="xs">
        <Badge variant="default">{preview.format}</Badge>
        <Text size="xs" c="dimmed">
          {t.size(preview.rowsRead, preview.isWhole, preview.columns.length)}
        </Text>
      </Group>
      {preview.passedOver.map(({ cause }) => (
        <Text key={cause.en} size="xs" fw={600}>
          {localize(cause).replace(/^./, (first) => first.toUpperCase())}
        </Text>
      ))}
      {textField && mapping.text && otherTexts.length > 0 && (
        <Text size="xs" fw={600}>
          {t.otherTexts(otherTexts.join(', '), textField.label)}
        </Text>
      )}
      <DataTable
        label={t.preview}
        rows={preview.rows}
        columns={[
          {
            id: 'line',
            title: t.line,
            width: 1,
            render: ({ line }) => (
              <Text size="xs" c="dimmed">
                {line}
              </Text>
            ),
          },
          ...columns,
        ]}
      />
      <RejectedRows rejected={preview.rejected} total={preview.rejectedCount} />
    </Stack>
  )
}

function ColumnChoices({ table: { fields, mapping, pick }, preview }: Props & { preview: Preview }) {
  const t = useMessages(messages)
  if (fields.length === 0) return null
  return (
    <SimpleGrid cols={Math.min(4, Math.max(3, fields.length))} spacing="sm" verticalSpacing="xs">
      {fields.map(({ name, label, required }) => (
        <NativeSelect
          key={name}
          label={label}
          required={required}
          value={mapping[name] ?? ''}
          data={[{ value: '', label: t.none }, ...preview.columns]}
          onChange={(event) => pick(name, event.target.value || null)}
        />
      ))}
    </SimpleGrid>
  )
}

/** Shows how a file will be read, and lets the user correct it and map its columns. See `useTablePreview`. */
export function TablePreview({ table }: Props) {
  return (
    <Stack gap="sm">
      <ReadingChoices table={table} />
      <Loaded query={table.query}>
        {(preview) => (
          <>
            <FirstRows table={table} preview={preview} />
            <ColumnChoices table={table} preview={preview} />
          </>
        )}
      </Loaded>
    </Stack>
  )
}
