import { useState } from 'react'

/** What part of a table is shown. It is also the input that the API's `tableView` expects. */
interface TableView<Sort extends string = string> {
  search: string
  sort: Sort
  descending: boolean
  offset: number
  limit: number
}

export interface TableControl<Sort extends string = string> {
  view: TableView<Sort>
  /** Any change but a turn of the page goes back to the first page. */
  change(change: Partial<TableView<Sort>>): void
}

export const firstView = <Sort extends string>(sort: Sort, { descending = false, limit = 50 } = {}) => ({
  search: '',
  sort,
  descending,
  offset: 0,
  limit,
})

export function useTableView<Sort extends string>(
  sort: Sort,
  options?: { descending?: boolean; limit?: number },
): TableControl<Sort> {
  const [view, setView] = useState(firstView(sort, options))
  return { view, change: (change) => setView((old) => ({ ...old, offset: 0, ...change })) }
}

export type CellValue = string | number | null | undefined

export function compareCells(a: CellValue, b: CellValue): number {
  if (typeof a === 'string' && typeof b === 'string') return a.localeCompare(b, 'ja')
  return Number(a ?? -Number.MAX_VALUE) - Number(b ?? -Number.MAX_VALUE)
}
