import { Group, Pagination, Stack, Table, Text, TextInput, UnstyledButton } from '@mantine/core'
import { IconChevronDown, IconChevronUp, IconSearch } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import type { Cell } from '../../main/hosts/api/types'
import { formatCount } from '../app/format'
import { defineMessages, useMessages } from '../app/language'
import { SaveTable } from './SaveTable'
import { type CellValue, compareCells, type TableControl, useTableView } from './table-view'

const messages = defineMessages({
  en: {
    search: 'Search',
    none: 'No rows',
    range: (from: string, to: string, total: string) => `${from}–${to} of ${total}`,
    controls: { first: 'First page', previous: 'Previous page', next: 'Next page', last: 'Last page' },
  },
  ja: {
    search: '検索',
    none: '該当する行はありません',
    range: (from, to, total) => `${total} 件中 ${from}–${to} 件`,
    controls: { first: '最初のページ', previous: '前のページ', next: '次のページ', last: '最後のページ' },
  },
})

export interface Column<Row> {
  id: string
  title: string
  /** What the column is sorted and searched by; without it, it is neither. */
  value?: (row: Row) => CellValue
  /** What it shows, if not its value. */
  render?: (row: Row) => ReactNode
  /** What a saved table holds, if not its value. A column with neither is left out. */
  saved?: (row: Row) => Cell
  numeric?: boolean
  width?: number | string
}

interface Props<Row> {
  /** Names the table for a screen reader. */
  label: string
  columns: Column<Row>[]
  rows: readonly Row[]
  /** For rows that the backend has sorted, searched and paged. Without it the table does that itself. */
  paged?: TableControl & { total: number }
  /** Shows a search box; a string is its placeholder. */
  search?: boolean | string
  /** Filters and buttons, beside the search box. */
  toolbar?: ReactNode
  /** Shows a button that saves all the rows as CSV, xlsx or LaTeX. Not for a `paged` table. */
  savable?: boolean
  pageSize?: number
  maxHeight?: number | string
  empty?: ReactNode
  /** On a click, or Enter. */
  onOpen?: (row: Row) => void
  isSelected?: (row: Row) => boolean
}

function pageOf<Row>(rows: readonly Row[], columns: Column<Row>[], { view }: TableControl) {
  const sought = view.search.trim().toLowerCase()
  const matches = (row: Row) =>
    columns.some(({ value }) => `${value?.(row) ?? ''}`.toLowerCase().includes(sought))
  const found = sought ? rows.filter(matches) : [...rows]
  const value = columns.find(({ id }) => id === view.sort)?.value
  if (value) found.sort((a, b) => compareCells(value(a), value(b)) * (view.descending ? -1 : 1))
  return { total: found.length, shown: found.slice(view.offset, view.offset + view.limit) }
}

function tableToSave<Row>(rows: readonly Row[], columns: Column<Row>[]) {
  const kept = columns.filter(({ saved, value }) => saved ?? value)
  return {
    columns: kept.map(({ title }) => title.replaceAll('\n', ' ')),
    rows: rows.map((row) => kept.map(({ saved, value }) => (saved ?? value)!(row) ?? null)),
  }
}

/** A name, a date or a range is kept on one line, and a long heading gives way to it. */
const SHORT_CELL = /^(.{0,8}|[^\u3000-\uffff]{0,22})$/
const SHORT_HEADING = 9

function Header<Row>({ column, control }: { column: Column<Row>; control: TableControl }) {
  const { id, title, value, numeric = false, width } = column
  const { sort, descending } = control.view
  const Arrow = descending ? IconChevronDown : IconChevronUp
  const direction = descending ? 'descending' : 'ascending'
  const toggle = () => control.change({ sort: id, descending: sort === id ? !descending : numeric })
  return (
    <Table.Th
      w={width}
      data-numeric={numeric || undefined}
      data-short={title.length <= SHORT_HEADING || undefined}
      aria-sort={sort === id ? direction : undefined}
    >
      {value ? (
        <UnstyledButton fz="inherit" fw="inherit" onClick={toggle}>
          {title}
          {sort === id && <Arrow size={12} style={{ marginLeft: 3 }} />}
        </UnstyledButton>
      ) : (
        title
      )}
    </Table.Th>
  )
}

function cellOf<Row>({ id, render, value, numeric }: Column<Row>, row: Row) {
  const shown = render ? render(row) : value?.(row)
  const content = typeof shown === 'number' && !render ? formatCount(shown) : shown
  const isShort = typeof content === 'string' && SHORT_CELL.test(content)
  // Not `Table.Td`, whose cost shows in hundreds of cells.
  return (
    <td
      key={id}
      className={Table.classes.td}
      data-numeric={numeric || undefined}
      data-short={isShort || undefined}
    >
      {content}
    </td>
  )
}

function Pages({ control, total }: { control: TableControl; total: number }) {
  const t = useMessages(messages)
  const { offset, limit } = control.view
  if (total <= limit && offset === 0) return null
  return (
    <Group justify="space-between" gap="xs">
      <Text size="xs" c="dimmed">
        {t.range(formatCount(offset + 1), formatCount(Math.min(total, offset + limit)), formatCount(total))}
      </Text>
      <Pagination
        size="sm"
        gap={4}
        total={Math.ceil(total / limit)}
        value={offset / limit + 1}
        onChange={(page) => control.change({ offset: (page - 1) * limit })}
        getControlProps={(name) => ({ 'aria-label': t.controls[name] })}
      />
    </Group>
  )
}

export function DataTable<Row>(props: Props<Row>) {
  const { label, columns, rows, paged, search, toolbar, onOpen } = props
  const t = useMessages(messages)
  const own = useTableView<string>('', { limit: props.pageSize })
  const control = paged ?? own
  const { total, shown } = paged ? { total: paged.total, shown: rows } : pageOf(rows, columns, own)
  const opening = (row: Row) =>
    onOpen && {
      tabIndex: 0,
      style: { cursor: 'pointer' },
      onClick: () => onOpen(row),
      onKeyDown: (event: React.KeyboardEvent) => {
        if (event.key === 'Enter' && event.target === event.currentTarget) onOpen(row)
      },
    }
  return (
    <Stack gap="xs" miw={0}>
      {(search || toolbar) && (
        <Group gap="xs" data-filters>
          {search && (
            <TextInput
              type="search"
              flex="0 1 280px"
              aria-label={`${t.search}: ${label}`}
              placeholder={search === true ? t.search : search}
              leftSection={<IconSearch size={16} />}
              maxLength={200}
              value={control.view.search}
              onChange={(event) => control.change({ search: event.target.value })}
            />
          )}
          {toolbar}
        </Group>
      )}
      <div tabIndex={0} style={{ overflow: 'auto', maxHeight: props.maxHeight }}>
        <Table
          className="data-table"
          aria-label={label}
          stickyHeader
          highlightOnHover={onOpen !== undefined}
          verticalSpacing={5}
        >
          <Table.Thead>
            <Table.Tr>
              {columns.map((column) => (
                <Header key={column.id} column={column} control={control} />
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {shown.map((row, index) => (
              <Table.Tr
                key={control.view.offset + index}
                bg={props.isSelected?.(row) ? 'var(--mantine-primary-color-light)' : undefined}
                {...opening(row)}
              >
                {columns.map((column) => cellOf(column, row))}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </div>
      {total === 0 && (
        <Text size="sm" c="dimmed" ta="center" py="md" component="div">
          {props.empty ?? t.none}
        </Text>
      )}
      <Pages control={control} total={total} />
      {props.savable && rows.length > 0 && (
        <SaveTable title={label} table={() => tableToSave(rows, columns)} />
      )}
    </Stack>
  )
}
