import type { Interval } from '../../../../main/hosts/api/types'
import { formatCount, formatScore } from '../../../app/format'
import { useMessages } from '../../../app/language'
import type { Column } from '../../../components/DataTable'
import { Figure } from '../../../components/Stat'
import { EstimateText } from '../../../components/estimates'
import type { SystemResult } from './shared'

/** A column of figures that open their pairs. */
export function figureColumn<Row>(
  id: string,
  title: string,
  estimateOf: (row: Row) => { value: number | null; interval: Interval | null } | null,
  onOpen: (row: Row) => void,
): Column<Row> {
  return {
    id,
    title,
    numeric: true,
    value: (row) => estimateOf(row)?.value,
    saved(row) {
      const estimate = estimateOf(row)
      return estimate && { value: estimate.value, interval: estimate.interval }
    },
    render(row) {
      const estimate = estimateOf(row)
      if (typeof estimate?.value !== 'number') return formatScore(null)
      return (
        <Figure onOpen={() => onOpen(row)}>
          <EstimateText {...estimate} />
        </Figure>
      )
    },
  }
}

export const countColumn = <Row,>(
  id: string,
  title: string,
  value: (row: Row) => number,
  onOpen: (row: Row) => void,
): Column<Row> => ({
  id,
  title,
  numeric: true,
  value,
  render: (row) => <Figure onOpen={() => onOpen(row)}>{formatCount(value(row))}</Figure>,
})

export const useSystemColumn = (): Column<SystemResult> => ({
  id: 'system',
  title: useMessages({ en: 'System', ja: 'システム' }),
  value: ({ system }) => system,
})
