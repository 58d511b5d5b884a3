import { useMessages } from '../../app/language'
import type { Column } from '../../components/DataTable'
import { formatSigned, WORDS } from './messages'

/** The columns that several tables of this screen share. */
export function useCountColumns(positive: string) {
  const words = useMessages(WORDS)
  const counts: Column<{ positive: number; negative: number }>[] = [
    { id: 'positive', title: positive, numeric: true, value: (row) => row.positive },
    { id: 'negative', title: words.others(positive), numeric: true, value: (row) => row.negative },
  ]
  const logRatio: Column<{ logRatio: number }> = {
    id: 'ratio',
    title: words.logRatio,
    numeric: true,
    value: (row) => row.logRatio,
    render: (row) => formatSigned(row.logRatio),
  }
  return { counts, logRatio }
}
